//! The editor's state. Every change is sent to the server, which keeps the board and the FEN field in step.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{ApiError, EditedPosition, EditorInput, Outcome, Validity, Variant};

use super::setup::Setup;
use crate::address::Address;
use crate::task::{on_change, retry_if_unreachable, spawn_for};
use crate::{api, paths};

#[derive(Clone, Copy)]
pub struct EditorState {
    pub variant: RwSignal<Variant>,
    /// The text in the FEN field.
    pub field: RwSignal<String>,
    setup: RwSignal<Setup>,
    /// The last FEN that the server wrote for the board.
    board_fen: RwSignal<String>,
    /// The user's latest change.
    input: RwSignal<EditorInput>,
    /// The server's verdict on that change, or `None` until it comes.
    validity: RwSignal<Option<Result<Validity, ApiError>>>,
}

impl EditorState {
    pub fn new(start: EditedPosition) -> EditorState {
        let state = EditorState {
            variant: RwSignal::new(start.variant),
            field: RwSignal::new(start.fen.clone()),
            setup: RwSignal::new(Setup::of(&start)),
            board_fen: RwSignal::new(start.fen.clone()),
            input: RwSignal::new(EditorInput::Fen(start.fen)),
            validity: RwSignal::new(Some(Ok(start.validity))),
        };
        state.follow_changes(start.variant);
        state
    }

    pub fn setup(self) -> ReadSignal<Setup> {
        self.setup.read_only()
    }

    pub fn board_fen(self) -> String {
        self.board_fen.get()
    }

    pub fn validity(self) -> Option<Result<Validity, ApiError>> {
        self.validity.get()
    }

    /// The position's outcome, once the server has found the position valid.
    pub fn outcome(self) -> Option<Outcome> {
        match *self.validity.read() {
            Some(Ok(Validity::Valid { outcome, .. })) => Some(outcome),
            _ => None,
        }
    }

    /// Changes the board at once, unless another board is on its way. The server then writes the FEN.
    pub fn edit(self, change: impl FnOnce(&mut Setup)) {
        let is_being_replaced = self.validity.read_untracked().is_none()
            && !matches!(*self.input.read_untracked(), EditorInput::Diagram(_));
        if is_being_replaced {
            return;
        }
        self.setup.update(change);

        self.submit(EditorInput::Diagram(self.setup.read_untracked().diagram()));
    }

    pub fn reset(self) {
        self.submit(EditorInput::Start);
    }

    fn submit(self, input: EditorInput) {
        self.validity.set(None);
        self.input.set(input);
    }

    fn follow_changes(self, variant: Variant) {
        // The server's own values come back through the same signals as the user's, and must not be sent
        // again.
        let sent_variant = StoredValue::new(variant);
        let known_text = StoredValue::new(self.field.get_untracked());
        on_change(
            move || self.field.get(),
            move |text, _| {
                if *text != known_text.get_value() {
                    known_text.set_value(text.clone());
                    self.submit(EditorInput::Fen(text.clone()));
                }
            },
        );
        on_change(
            move || self.variant.get(),
            move |&now, _| match sent_variant.get_value() {
                before if before == now => {}
                before if before.shares_board_with(now) => self.submit(self.input.get()),
                _ => self.reset(),
            },
        );

        let address = Address::of_this_page();
        let path = use_location().pathname;
        on_change(
            move || self.input.get(),
            move |input, _| {
                let input = input.clone();
                let variant = self.variant.get();
                sent_variant.set_value(variant);
                spawn_for(self.input, async move {
                    let answer = api::edit_position(variant, input.clone()).await;
                    let is_latest = variant == self.variant.get() && input == *self.input.read();
                    if !is_latest || !path.read().starts_with(paths::EDITOR) {
                        return;
                    }
                    let position = match answer {
                        Ok(position) => position,
                        Err(error) => {
                            retry_if_unreachable(&error, move || self.input.notify());
                            return self.validity.set(Some(Err(error)));
                        }
                    };
                    sent_variant.set_value(position.variant);
                    if !matches!(input, EditorInput::Fen(_)) {
                        known_text.set_value(position.fen.clone());
                        self.field.set(position.fen.clone());
                    }
                    // With the position in the address, a reload or the back button returns to it.
                    address.replace_soon(paths::position(paths::EDITOR, position.variant, &position.fen));
                    self.show(position, &input);
                });
            },
        );
    }

    fn show(self, position: EditedPosition, input: &EditorInput) {
        // An edited board already shows its diagram, and keeping its tokens keeps the pieces still.
        if !matches!(input, EditorInput::Diagram(_)) {
            self.setup.set(Setup::of(&position));
        }
        self.variant.set(position.variant);
        self.board_fen.set(position.fen);
        self.validity.set(Some(Ok(position.validity)));
    }
}
