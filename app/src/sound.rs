//! Sounds, synthesized from a few tones so that there is nothing to download.

use std::cell::OnceCell;

use js_sys::Reflect;
use js_sys::futures::JsFuture;
use model::{Move, MoveKind};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

use crate::board::HOP_MILLIS;
use crate::settings::{Settings, SharedSettings};
use crate::task::{on_window, within};

/// A sound that cannot start within this long is dropped, so that none pile up while audio is suspended.
const MAX_DELAY_MILLIS: u32 = 500;

/// A tone that starts sharply, glides between two pitches and dies away.
#[derive(Clone, Copy)]
struct Tone {
    delay: f64,
    length: f64,
    hertz: (f32, f32),
    volume: f32,
}

/// The sound of a wooden piece being put down: a low thud under a brief click.
const fn knock(delay: f64, pitch: f32) -> [Tone; 2] {
    [
        Tone { delay, length: 0.09, hertz: (pitch, pitch * 0.5), volume: 0.5 },
        Tone { delay, length: 0.025, hertz: (pitch * 6.0, pitch * 3.0), volume: 0.14 },
    ]
}

/// The sound of a small bell: a note, and an overtone that is not a harmonic of it.
const fn chime(delay: f64, pitch: f32) -> [Tone; 2] {
    [
        Tone { delay, length: 0.55, hertz: (pitch, pitch), volume: 0.12 },
        Tone { delay, length: 0.25, hertz: (pitch * 2.76, pitch * 2.76), volume: 0.03 },
    ]
}

/// Plays sounds, unless the user has turned them off.
#[derive(Clone, Copy)]
pub struct Sounds(SharedSettings);

impl Sounds {
    pub fn current() -> Sounds {
        Sounds(Settings::current())
    }

    /// Starts the audio at each click or key press. Safari lets it start only then, and would otherwise not play a
    /// sound that the user did not cause, such as the one for a friend's arrival.
    pub fn start_on_input(self) {
        let start = move || {
            if let Some(context) =
                self.context().filter(|context| context.state() != AudioContextState::Running)
            {
                _ = context.resume();
            }
        };
        on_window(leptos::ev::click, move |_| start());
        on_window(leptos::ev::keydown, move |_| start());
    }

    /// The page's audio, unless the user has turned it off, or the browser has none or forbids it.
    fn context(self) -> Option<AudioContext> {
        if !self.0.get_untracked().sound || !may_play() {
            return None;
        }
        CONTEXT.with(|own| own.get_or_init(|| AudioContext::new().ok()).clone())
    }

    pub fn play_move(self, mv: &Move) {
        self.play(&[knock(0.0, 240.0)]);
        match mv.kind {
            MoveKind::Move | MoveKind::Pass => {}
            MoveKind::Capture | MoveKind::EnPassant => self.play(&[knock(0.04, 380.0)]),
            MoveKind::Castle => self.play(&[knock(0.11, 210.0)]),
            MoveKind::Promotion => self.play(&[chime(0.1, 784.0)]),
            MoveKind::Sacrifice => self.play(&[chime(0.1, 392.0), chime(0.19, 587.0)]),
        }
        for hop in 1..mv.hops.len() {
            self.play(&[knock(hop as f64 * f64::from(HOP_MILLIS) / 1000.0, 380.0)]);
        }
        if mv.after.check.is_some() {
            self.play(&[chime(0.05, 988.0)]);
        }
    }

    pub fn play_ending(self) {
        self.play(&[chime(0.3, 523.0), chime(0.42, 659.0), chime(0.54, 784.0)]);
    }

    /// Plays the sound for a friend who has arrived or has made an offer.
    pub fn play_notification(self) {
        self.play(&[chime(0.0, 659.0), chime(0.14, 880.0)]);
    }

    pub fn play_low_time(self) {
        self.play(&[chime(0.0, 1175.0), chime(0.12, 1175.0)]);
    }

    fn play(self, notes: &[[Tone; 2]]) {
        let Some(context) = self.context() else { return };
        let tones = notes.concat();
        leptos::task::spawn_local(async move {
            if is_running(&context).await {
                _ = tones.iter().try_for_each(|tone| schedule(&context, tone));
            }
        });
    }
}

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// Resumes the audio if need be, and returns whether it is running. Browsers suspend audio when a tab is
/// hidden or a call comes in, and do not resume it by themselves.
async fn is_running(context: &AudioContext) -> bool {
    if context.state() == AudioContextState::Running {
        return true;
    }
    let Ok(resumed) = context.resume() else { return false };
    matches!(within(MAX_DELAY_MILLIS, JsFuture::from(resumed)).await, Some(Ok(_)))
}

/// Whether the user has interacted with the page. Until then, a browser would hold sounds back and later play
/// them all at once.
fn may_play() -> bool {
    let path = ["navigator", "userActivation", "hasBeenActive"];
    let is_active = path
        .into_iter()
        .try_fold(js_sys::global().into(), |object: JsValue, key| Reflect::get(&object, &key.into()));
    is_active.ok().and_then(|value| value.as_bool()).unwrap_or(true)
}

fn schedule(context: &AudioContext, tone: &Tone) -> Result<(), JsValue> {
    const SILENT: f32 = 0.0005;
    let start = context.current_time() + tone.delay;
    let end = start + tone.length;
    let oscillator = context.create_oscillator()?;
    let envelope = context.create_gain()?;
    oscillator.set_type(OscillatorType::Triangle);
    oscillator
        .frequency()
        .set_value_at_time(tone.hertz.0, start)?
        .exponential_ramp_to_value_at_time(tone.hertz.1, end)?;
    envelope.gain().set_value_at_time(tone.volume, start)?.exponential_ramp_to_value_at_time(SILENT, end)?;
    oscillator.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;
    oscillator.start_with_when(start)?;
    oscillator.stop_with_when(end)
}
