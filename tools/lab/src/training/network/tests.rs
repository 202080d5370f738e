//! Tests of the trainer as a whole, on games that they play themselves.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use engine::Position;
use engine::eval::Evaluation;
use engine::eval::tuning::CENTIPAWNS_PER_UNIT;

use super::data::Source;
use super::gradient::Workspace;
use super::targets::Targets;
use super::*;
use crate::openings::Openings;
use crate::training::records;
use crate::training::self_play::{SelfPlay, soft_limits};

/// Adds games to a variant's file in a folder, until it holds this many.
fn play(folder: &Path, variant: Variant, games: u32) -> PathBuf {
    let path = folder.join(format!("{variant}.games"));
    let openings = Openings::Varied(variant);
    let self_play = SelfPlay {
        variant,
        evaluation: Evaluation::HandWritten,
        openings,
        limits: soft_limits(50),
        threads: 1,
    };
    self_play.fill(&path, games, 0).unwrap();
    path
}

fn every_tenth_position(games: &Path) -> Vec<Position> {
    let mut positions = Vec::new();
    records::read(games, |record| {
        positions.extend(record.turns().map(|(position, ..)| position.clone()).step_by(10));
        Ok(())
    })
    .unwrap();
    positions
}

fn options(games: &Path, output: &Path, flags: &str) -> Options {
    let words = ["lab", "train", games.to_str().unwrap(), "--output", output.to_str().unwrap()];
    let crate::Command::Train(options) =
        clap::Parser::parse_from(words.into_iter().chain(flags.split_whitespace()))
    else {
        panic!()
    };
    options
}

fn stream(folder: &Path, buffer_samples: usize) -> GameStream {
    let files = GameFile::list(&[folder.into()]).unwrap();
    GameStream::new(&files, &Variant::ALL, Targets::USUAL, buffer_samples).unwrap()
}

fn network_of(joint: &Quantised, variant: Variant) -> Network {
    Network::from_bytes(&chess::extract(joint, variant).to_bytes()).unwrap()
}

fn model_from(network: &Network, width: usize) -> Model {
    let start = network.to_quantised();
    Model::new(chess::SHAPE, width, Some(&chess::join(&start, &start).unwrap()), &OUTPUT_SCALES)
}

#[test]
fn the_loss_falls_and_the_engine_scores_as_the_trainer_does() {
    let folder = tempfile::tempdir().unwrap();
    let files = Variant::ALL.map(|variant| play(folder.path(), variant, 150));
    let stream = stream(folder.path(), usize::MAX);
    let untrained = Model::new(chess::SHAPE, 256, None, &OUTPUT_SCALES);
    let mut workspace = Workspace::new(&untrained, 2.0);
    let recipe = options(folder.path(), folder.path(), "--epochs 12 --rate 0.01").recipe;
    let joint = Trainer::new(untrained.clone(), recipe).run(&stream, 2, |_| Ok(())).unwrap();
    let trained = Model::from_quantised(chess::SHAPE, 256, Some(&joint));

    let held_out = Vec::from_iter(stream.held_out().into_iter().flat_map(|(_, samples)| samples).copied());
    let before = workspace.loss(&untrained, &held_out);
    let after = workspace.loss(&trained, &held_out);
    assert!(after < 0.6 * before, "{before} to {after}");

    for (variant, file) in Variant::ALL.into_iter().zip(files) {
        let network = network_of(&joint, variant);
        let positions = every_tenth_position(&file);
        let mut size = 0.0;
        for position in &positions {
            workspace.loss(&trained, &[ChessSample::new(position, 0.0)]);
            let centipawns = workspace.output(0) * CENTIPAWNS_PER_UNIT as f32;
            assert!((centipawns - network.evaluate(position) as f32).abs() < 1.01, "{position:?}");
            size += centipawns.abs();
        }
        assert!(size / positions.len() as f32 > 100.0);
    }
    let [sacrifice, chess] = Variant::ALL.map(|variant| chess::extract(&joint, variant));
    assert_ne!(sacrifice, chess);
    assert_eq!(chess::join(&sacrifice, &chess).unwrap(), joint);
}

#[test]
fn a_trained_network_is_continued_gently_unless_told_otherwise() {
    let recipe = |flags: &str| {
        let recipe = options("games".as_ref(), "new".as_ref(), flags).recipe;
        (recipe.rate, recipe.epochs, recipe.targets.lambda, recipe.targets.blunder, recipe.loss_power)
    };
    assert_eq!(recipe(""), (0.003, 4, 0.35, f32::INFINITY, 2.0));
    assert_eq!(recipe("--from old"), (0.0004, 2, 0.9, 0.1, 1.5));
    assert_eq!(recipe("--from old --rate 0.01"), (0.01, 2, 0.9, 0.1, 1.5));
}

#[test]
fn training_starts_from_exactly_the_network_given() {
    let network = Network::built_in(Variant::Chess);
    let model = model_from(network, network.to_quantised().width);
    assert_eq!(network_of(&model.to_quantised(), Variant::Chess), **network);
}

#[test]
fn widening_changes_no_score_and_gives_the_finest_output_weights() {
    let folder = tempfile::tempdir().unwrap();
    for variant in Variant::ALL {
        let narrow = Network::built_in(variant);
        let joint = model_from(narrow, MAX_WIDTH).to_quantised();
        assert_eq!(joint.output_one, 256);
        let wide = network_of(&joint, variant);
        for position in every_tenth_position(&play(folder.path(), variant, 10)) {
            assert_eq!(wide.evaluate(&position), narrow.evaluate(&position), "{position:?}");
        }
    }
}

#[test]
fn the_built_in_networks_can_be_continued_together() {
    let [sacrifice, chess] = Variant::ALL.map(|variant| Network::built_in(variant).to_quantised());
    assert_eq!(chess::extract(&chess::join(&sacrifice, &chess).unwrap(), Variant::Chess), chess);
}

#[test]
fn networks_with_different_hidden_layers_are_not_joined() {
    let sacrifice = Network::built_in(Variant::Sacrifice).to_quantised();
    let mut chess = sacrifice.clone();
    chess.numbers[0] += 1;
    assert!(chess::join(&sacrifice, &chess).is_err());
}

#[test]
fn each_epoch_streams_every_sample_once_through_a_small_buffer() {
    const BUFFER: usize = 9_000;
    assert_eq!(size_of::<ChessSample>(), 32);
    let count = |samples: &[ChessSample]| {
        let mut counts = HashMap::new();
        for sample in samples {
            *counts.entry((sample.board, sample.target.to_bits())).or_insert(0) += 1;
        }
        counts
    };
    let folder = tempfile::tempdir().unwrap();
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    for variant in Variant::ALL {
        records::read(&play(folder.path(), variant, 180), |record| {
            let samples = if is_held_out(record.opening) { &mut held_out } else { &mut training };
            ChessSample::append_game(&record, 1.0, Targets::USUAL, samples);
            Ok(())
        })
        .unwrap();
    }

    let stream = stream(folder.path(), BUFFER);
    assert!(stream.loads() > 2);
    for epoch in 0..2 {
        let mut streamed = Vec::new();
        for load in 0..stream.loads() {
            let mut buffer = Vec::new();
            stream.load(epoch, load, &mut buffer).unwrap();
            assert!(buffer.len() < 3 * BUFFER / 2);
            streamed.extend(buffer);
        }
        assert!(count(&streamed) == count(&training));
    }
    let kept_out = Vec::from_iter(stream.held_out().into_iter().flat_map(|(_, samples)| samples).copied());
    assert!(count(&kept_out) == count(&held_out));
}

#[test]
fn a_stopped_training_carries_on_to_the_same_networks() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for variant in Variant::ALL {
        play(folder, variant, 100);
    }
    run(&options(folder, &folder.join("whole.nnue"), "--epochs 3 --threads 1")).unwrap();

    let stopped = options(folder, &folder.join("stopped.nnue"), "--epochs 3 --threads 2");
    let save_and_die = |step| {
        assert!(step < 4, "the training is killed");
        true
    };
    assert!(catch_unwind(AssertUnwindSafe(|| train(&stopped, save_and_die))).is_err());
    play(folder, Variant::Chess, 110);
    let changed = run(&options(folder, &stopped.output, "--epochs 4")).unwrap_err();
    assert!(format!("{changed:#}").contains("other settings"));
    let has_resumed = |step| {
        assert!(step >= 4);
        false
    };
    train(&stopped, has_resumed).unwrap();

    for variant in Variant::ALL {
        let network = |name| read(&folder.join(format!("{name}-{variant}.nnue"))).unwrap();
        assert_eq!(network("stopped"), network("whole"));
    }
    assert!(!folder.join("stopped.nnue.checkpoint").exists());
}
