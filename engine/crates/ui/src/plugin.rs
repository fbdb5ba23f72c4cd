//! What the engine's other crates need of the UI.

#[cfg(all(feature = "storage", not(target_family = "wasm")))]
pub use crate::ui::passing::PassingState;

use crate::ui::Ui;
use engine::__private::forward;

/// What netplay and tools need of the [`Ui`].
#[forward(Ui)]
pub trait UiState {
    /// What a file cannot hold: the closures of `custom`, passwords, and a wait for a key. `None` if there is no such
    /// thing.
    #[cfg(all(feature = "storage", not(target_family = "wasm")))]
    fn passing_state(&self) -> Option<PassingState>;

    /// Puts back what [`passing_state`](Self::passing_state) gave.
    #[cfg(all(feature = "storage", not(target_family = "wasm")))]
    fn set_passing_state(&mut self, state: PassingState);

    /// Marks it as the UI that all the players of a match share.
    fn show_as_shared(&mut self, is_in_match: bool);
}
