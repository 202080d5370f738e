//! Everything that the engine prints.

use std::fmt::Display;
use std::io::{self, Write};

use engine::eval::Evaluation;
use engine::search::{Report, Score};
use engine::{Move, Piece, Position, Square, Variant, eval};

/// Writes whole lines under one lock, so that two threads never interleave.
pub fn line(text: impl Display) {
    // If the GUI has gone, standard input ends too, and that stops the engine.
    _ = io::stdout().lock().write_all(format!("{text}\n").as_bytes());
}

/// Prints a message for the user, such as the reason why a command was refused.
pub fn info_string(text: impl Display) {
    line(format_args!("info string {text}"));
}

/// Prints an `info` line. If `wdl` names a variant, the line includes the chances of a win, a draw and a
/// loss.
pub fn info(report: &Report, wdl: Option<Variant>) {
    let mut score = match report.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    if report.is_lower_bound {
        score += " lowerbound";
    }
    if let Some([win, draw, loss]) = wdl.map(|variant| report.score.win_draw_loss(variant)) {
        score += &format!(" wdl {win} {draw} {loss}");
    }
    if report.line().is_empty() {
        return line(format_args!("info depth 0 score {score}"));
    }
    let moves: String = report.line().iter().map(|mv| format!(" {mv}")).collect();
    line(format_args!(
        "info depth {} seldepth {} multipv {} score {score} nodes {} nps {} time {} pv{moves}",
        report.depth,
        report.selective_depth,
        report.rank,
        report.nodes,
        report.nodes_per_second(),
        report.elapsed.as_millis(),
    ));
}

pub fn best_move(expected: &[Move]) {
    match expected {
        [] => line("bestmove 0000"),
        [best] => line(format_args!("bestmove {best}")),
        [best, reply, ..] => line(format_args!("bestmove {best} ponder {reply}")),
    }
}

pub fn board(position: &Position) {
    let mut text = String::new();
    for rank in Square::ALL.chunks(8).rev() {
        text.push(rank[0].rank_digit());
        text.extend(
            rank.iter().flat_map(|&square| [' ', position.piece_at(square).map_or('.', Piece::letter)]),
        );
        text.push('\n');
    }
    let variant = position.variant();
    let key = position.key();
    let fen = position.fen();
    line(format_args!("{text}+ a b c d e f g h\nVariant: {variant}\nKey: {key:016x}\nFen: {fen}"));
}

pub fn evaluation(position: &Position, evaluation: &Evaluation) {
    let explanation = eval::explain(position);
    let pawns = |centipawns: i32| f64::from(centipawns) / 100.0;
    let mut text = format!("{:<22}{:>8}{:>8}{:>8}\n", "Term", "White", "Black", "Total");
    for row in &explanation.topics {
        let [white, black, total] = [row.white, row.black, row.white - row.black].map(pawns);
        text += &format!("{:<22}{white:>8.2}{black:>8.2}{total:>+8.2}\n", row.topic.label());
    }
    let score = evaluation.score(position);
    let ending = explanation.total - explanation.topics.iter().map(|row| row.white - row.black).sum::<i32>();
    // Each figure in the table is rounded, so a small difference is not due to the endgame adjustments.
    if ending.unsigned_abs() as usize > 2 * explanation.topics.len() {
        text += &format!("{:<38}{:>+8.2}\n", "Ending", pawns(ending));
    }
    if evaluation.uses_network(position) {
        text += &format!("{:<38}{:>+8.2}\n", "Network", pawns(score - explanation.total));
    }
    let percent = explanation.middlegame_percent;
    let total = pawns(score);
    line(format_args!("{text}Phase: {percent}% middlegame\nEvaluation: {total:+.2} (for White)"));
}

pub fn perft(position: &Position, depth: u32) {
    let mut total = 0;
    for &mv in position.legal_moves().iter() {
        let count = position.play(mv).expect("the move is legal").perft(depth - 1);
        line(format_args!("{mv}: {count}"));
        total += count;
    }
    line(format_args!("Nodes searched: {total}"));
}
