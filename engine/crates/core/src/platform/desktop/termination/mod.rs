//! Turns the system's requests to end the process, such as SIGTERM, into requests to close each running game.
//!
//! The first request is like closing the window, so a game can hold it back. A second cannot be held back. A game that is
//! hung answers neither, and then the process ends as it would have without the engine.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod listener;

use std::{
    sync::{
        Once,
        atomic::{AtomicBool, AtomicU32, Ordering::SeqCst},
    },
    thread::sleep,
    time::Duration,
};

/// How long a game has to notice a first request, and to end after a second.
const GRACE: Duration = Duration::from_secs(5);
/// The part of that in which it still runs steps. A logout sends two signals at once, and `CloseRequested` must arrive.
const LAST_STEPS: Duration = Duration::from_secs(1);

static RUNNING_GAMES: AtomicU32 = AtomicU32::new(0);
static REQUESTS: AtomicU32 = AtomicU32::new(0);
static WAS_NOTICED: AtomicBool = AtomicBool::new(false);
static MUST_END: AtomicBool = AtomicBool::new(false);

/// One game's view of the requests. While there is none of these, a request ends the process at once.
pub(crate) struct Termination {
    requests_seen: u32,
}

impl Termination {
    pub fn watch() -> Self {
        static LISTENING: Once = Once::new();
        let requests_seen = REQUESTS.load(SeqCst);
        RUNNING_GAMES.fetch_add(1, SeqCst);
        LISTENING.call_once(|| {
            if let Err(cause) = listener::listen() {
                log::error!("the game will not be told when the system ends it: {cause}");
            }
        });
        Self { requests_seen }
    }

    /// Whether a request has come since the last call.
    pub fn take_close_request(&mut self) -> bool {
        let requests = REQUESTS.load(SeqCst);
        let is_new = requests != self.requests_seen;
        if is_new {
            self.requests_seen = requests;
            WAS_NOTICED.store(true, SeqCst);
        }
        is_new
    }

    /// Whether the game has to shut down now, whatever it would like.
    pub fn must_end(&self) -> bool {
        MUST_END.load(SeqCst)
    }
}

impl Drop for Termination {
    fn drop(&mut self) {
        RUNNING_GAMES.fetch_sub(1, SeqCst);
    }
}

enum Verdict {
    /// A game has taken the request, and it is for that to say whether it ends.
    LeaveToGame,
    EndProcess,
}

/// Passes a request on, and blocks while the games have time to act on it. The listener calls it on a thread of its own.
fn request(can_be_declined: bool) -> Verdict {
    if RUNNING_GAMES.load(SeqCst) == 0 {
        return Verdict::EndProcess;
    }
    let is_first = REQUESTS.fetch_add(1, SeqCst) == 0;
    if is_first && can_be_declined {
        sleep(GRACE);
        return if WAS_NOTICED.load(SeqCst) { Verdict::LeaveToGame } else { Verdict::EndProcess };
    }
    sleep(LAST_STEPS);
    MUST_END.store(true, SeqCst);
    sleep(GRACE - LAST_STEPS);
    Verdict::EndProcess
}
