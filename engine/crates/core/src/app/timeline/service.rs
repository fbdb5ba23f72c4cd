use super::checkpoints::CheckpointRequest;
use crate::base::reach::TIME_TRAVEL;
use crate::{Context, Error, Service, app::Rehearsal, base::journal, hooks::ServiceHooks};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

/// The service that saves, loads and rewinds the whole world.
///
/// A request takes effect at the end of its step, and its outcome comes as a [`TimelineEvent`]. The keyboard, mouse,
/// gamepads, `Bindings` and `#[player]` fields stay as they are now.
///
/// ```
/// use engine::{prelude::*, snapshots::*};
///
/// #[game(rewind = 10.0)]
/// struct Second;
///
/// #[hooks]
/// impl Second {
///     fn update(&self, keys: &Keyboard, timeline: &Timeline) {
///         if keys.is_down(Key::R) {
///             timeline.rewind(2);
///         }
///     }
/// }
/// ```
pub struct Timeline(pub(super) Rc<Shared>);

/// The outcome of a request to the [`Timeline`]. It comes at the start of the next step. A failure is logged as well.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum TimelineEvent {
    /// The world was saved to the slot.
    Saved { slot: String },
    /// Saving failed. The slot keeps what it had before.
    NotSaved { slot: String, error: Error },
    /// The world was loaded from the slot.
    Loaded { slot: String },
    /// Loading failed. The world and the slot are unchanged.
    NotLoaded { slot: String, error: Error },
    /// The world went back by this many steps. That is fewer than requested if the history is shorter.
    Rewound { steps: u32 },
    /// Rewinding failed: the game keeps no history, or its state cannot be put in a snapshot.
    NotRewound { error: Error },
    /// The world went to a checkpoint.
    Restored,
    /// A checkpoint could not be taken or gone to.
    CheckpointFailed { error: Error },
}

pub(super) struct Shared {
    pub requests: RefCell<Vec<Request>>,
    pub rehearsal: Rehearsal,
    pub steps_kept: Cell<u32>,
    /// How many checkpoints there are before the current one, and after it.
    pub checkpoints: Cell<[usize; 2]>,
    /// How often the game has asked to go to one.
    pub checkpoint_visits: Cell<u64>,
    /// It is kept up to date once a tool has asked for the history.
    pub status: RefCell<Status>,
}

pub(super) enum Request {
    Rewind(u32),
    ForgetHistory,
    Checkpoint(CheckpointRequest),
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    Work(Box<dyn FnOnce(&mut Context) -> TimelineEvent>),
    Tool(ToolRequest),
}

/// Places are numbers of steps, or in a replay numbers of frames.
#[derive(Clone, Copy)]
pub enum ToolRequest {
    /// Keeps the last minute, or all of a replay, whatever the game's own `rewind` is.
    KeepHistory,
    /// Goes to this step.
    Seek(u64),
    /// By one step, towards the future if it is true.
    Nudge(bool),
    /// Whether a replay stands still.
    Hold(bool),
    /// Whether a replay waits at its end, and does not exit.
    Watch(bool),
    /// Ends a replay here, and gives the game to the viewer.
    TakeOver,
}

/// Where a game is in its history.
#[derive(Clone, Default)]
pub struct Status {
    /// The first step that it can go back to.
    pub oldest: u64,
    /// The step that it is at.
    pub position: u64,
    /// The last step that it can go on to.
    pub newest: u64,
    /// The steps in a second.
    pub rate: u64,
    /// The memory that the history takes.
    pub bytes: usize,
    /// Why there is no history.
    pub fault: Option<String>,
    /// Whether a replay is being watched, and if so whether it stands still.
    pub replay_is_held: Option<bool>,
}

#[diagnostic::do_not_recommend]
impl Service for Timeline {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.transient();
    }
}

impl Timeline {
    /// Goes back this many steps from the end of this one, so 2 in every step runs time backwards at its usual speed.
    /// It needs the game's `rewind` option. Steps of a pause do not count. The rest of this step starts no sound.
    pub fn rewind(&self, steps: u32) {
        if steps > 0 && !self.is_repeating() && !journal::is_open() {
            self.0.rehearsal.set_muted(true);
        }
        self.push(Request::Rewind(steps));
    }

    /// Keeps later rewinds from going back past the end of this step. Call it when a level starts or a menu closes.
    pub fn forget_history(&self) {
        self.push(Request::ForgetHistory);
    }

    /// How many steps back the game could go now.
    pub fn steps_kept(&self) -> u32 {
        self.0.steps_kept.get()
    }

    /// Keeps the world in memory as it is at the end of this step. For undo, call it when a level starts and after each
    /// move. Checkpoints that had been undone are forgotten.
    pub fn checkpoint(&self) {
        self.push(Request::Checkpoint(CheckpointRequest::Add));
    }

    /// Goes to the checkpoint before the current one, at the end of this step. With none there, it does nothing.
    pub fn undo(&self) {
        self.push(Request::Checkpoint(CheckpointRequest::Go(-1)));
    }

    /// Takes back an [`undo`](Self::undo). With none to take back, it does nothing.
    pub fn redo(&self) {
        self.push(Request::Checkpoint(CheckpointRequest::Go(1)));
    }

    /// Goes back to the current checkpoint, which is the one that was last taken or gone to, as after a death.
    pub fn return_to_checkpoint(&self) {
        self.push(Request::Checkpoint(CheckpointRequest::Go(0)));
    }

    /// Forgets every checkpoint.
    pub fn forget_checkpoints(&self) {
        self.push(Request::Checkpoint(CheckpointRequest::Forget));
    }

    /// Whether [`undo`](Self::undo) has a checkpoint to go to.
    pub fn can_undo(&self) -> bool {
        self.0.checkpoints.get()[0] > 0
    }

    /// Whether [`redo`](Self::redo) has a checkpoint to go to.
    pub fn can_redo(&self) -> bool {
        self.0.checkpoints.get()[1] > 0
    }

    #[cfg(feature = "storage")]
    pub(crate) fn checkpoint_visits(&self) -> u64 {
        self.0.checkpoint_visits.get()
    }

    /// Whether this step is being simulated more than once, as during a rewind. The engine then plays no sound and
    /// writes no save. Skip your own side effects too.
    pub fn is_repeating(&self) -> bool {
        self.0.rehearsal.is_on()
    }

    #[cfg(feature = "storage")]
    pub(crate) fn request(&self, work: impl FnOnce(&mut Context) -> TimelineEvent + 'static) {
        self.push(Request::Work(Box::new(work)));
    }

    fn push(&self, request: Request) {
        TIME_TRAVEL.set();
        if !self.is_repeating() || journal::is_open() {
            let shared = self.0.clone();
            let _ = journal::when_confirmed(move || {
                shared.requests.borrow_mut().push(request);
                Ok(())
            });
        }
    }

    pub(crate) fn ask(&self, request: ToolRequest) {
        TIME_TRAVEL.set();
        self.0.requests.borrow_mut().push(Request::Tool(request));
    }

    pub(crate) fn status(&self) -> Status {
        self.0.status.borrow().clone()
    }

    pub(crate) fn note_edit(&self) {
        self.0.rehearsal.note_outside_influence();
    }
}

opaque_debug!(Timeline);
