use super::{Context, hooks::Outcome};
use crate::Result;
use crossbeam_channel::{Receiver, Sender};

pub(crate) type Action = Box<dyn FnOnce(&Context) -> Result + Send>;

/// The service through which any thread hands work to the game. Clone it and send it there.
///
/// ```
/// # use engine::prelude::*;
/// struct Downloaded(String);
///
/// fn download(game: GameThread) {
///     std::thread::spawn(move || {
///         let text = String::from("from far away");
///         game.post(|cx: &Context| cx.emit(Downloaded(text)));
///     });
/// }
/// ```
#[derive(Clone, Debug)]
pub struct GameThread(Sender<Action>);

impl GameThread {
    pub(crate) fn new() -> (Self, Receiver<Action>) {
        let (sender, receiver) = crossbeam_channel::unbounded();
        (Self(sender), receiver)
    }

    /// Runs `action` on the game's thread before the next frame's updates, after everything posted earlier. If it
    /// panics or returns an error, that is logged and the game goes on.
    ///
    /// Returns false, and drops the action, if the game has ended.
    pub fn post<R: Outcome>(&self, action: impl FnOnce(&Context) -> R + Send + 'static) -> bool {
        self.0.send(Box::new(|cx| action(cx).into_result())).is_ok()
    }
}
