//! Keeps what an options screen sets from one run to the next.

mod values;

use engine::{
    CloseRequested, Context, Result,
    bindings::{Actions, Binding, Bindings},
    hooks, order,
    plugin::GameEnding,
    service,
    snapshots::Timeline,
    storage::Storage,
};
use std::{collections::BTreeMap, marker::PhantomData};
use values::Values;

const SLOT: &str = "preferences";
/// Saving waits for the disk, so a slider that is being dragged saves only this often.
const STEPS_BETWEEN_SAVES: u8 = 15;

/// A service that remembers the player's volumes, window size, full screen, language and controls between runs.
///
/// It applies them before the game initializes. After that, an options screen just changes `Audio`, `Window`,
/// `Translations` and `Bindings`, and each change is saved within 15 steps, or as the game ends, in the [`Storage`] slot
/// "preferences". What the player has not changed follows the game's updates. A file that cannot be read or written
/// is logged, and one wrong value in it costs only that setting.
///
/// ```
/// use engine::{kit::Preferences, prelude::*};
///
/// #[derive(Actions, Clone, Copy)]
/// enum Action {
///     #[bind(Key::Space)]
///     Jump,
/// }
///
/// fn configure(services: &mut Services) {
///     services.add(Preferences::new().with_bindings::<Action>("controls"));
/// }
/// ```
#[service(manual, transient, order = order::EARLY + 2, plugin = "engine")]
pub struct Preferences {
    /// The buses to remember, each with the volume that it starts at.
    buses: BTreeMap<String, f32>,
    /// What the file has, or should have.
    chosen: Values,
    /// What the game had when it was last looked at.
    seen: Values,
    /// Whether a save has failed. It is tried again as the game ends.
    is_unsaved: bool,
    bindings: Vec<Box<dyn KeptBindings>>,
    steps_until_save: u8,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            buses: cfg_select! {
                feature = "audio" => [engine_audio::Audio::EFFECTS, engine_audio::Audio::MUSIC].map(|bus| (bus.into(), 1.0)).into(),
                _ => BTreeMap::new(),
            },
            chosen: Values::default(),
            seen: Values::default(),
            is_unsaved: false,
            bindings: Vec::new(),
            steps_until_save: 0,
        }
    }
}

impl Preferences {
    /// Remembers the window's size, full screen, the language, the master volume, and the volumes of the buses "effects"
    /// and "music".
    pub fn new() -> Self {
        Self::default()
    }

    /// Also remembers the volume of this bus, which is `initial` until the player changes it.
    #[cfg(feature = "audio")]
    #[must_use]
    pub fn with_bus_volume(mut self, bus: &str, initial: f32) -> Self {
        self.buses.insert(bus.to_owned(), initial);
        self
    }

    /// Also remembers `Bindings<A>`, in a [`Storage`] slot of its own.
    #[must_use]
    pub fn with_bindings<A: Actions>(mut self, slot: &str) -> Self {
        self.bindings.push(Box::new(BindingsOf::<A> {
            slot: slot.to_owned(),
            seen: Vec::new(),
            is_unsaved: false,
            actions: PhantomData,
        }));
        self
    }

    fn save_changes(&mut self, cx: &Context, is_last_chance: bool) -> Result {
        let storage = cx.get_service::<Storage>()?;
        let mut now = Values::of(cx, &self.buses)?;
        if is_last_chance {
            now = now.with_wanted_size(cx)?;
        }
        if self.chosen.choose_changes(&mut self.seen, now) || (self.is_unsaved && is_last_chance) {
            self.is_unsaved = has_failed(storage.save(SLOT, &self.chosen));
            self.steps_until_save = STEPS_BETWEEN_SAVES;
        }
        for bindings in &mut self.bindings {
            if bindings.save_if_changed(&storage, cx, is_last_chance)? {
                self.steps_until_save = STEPS_BETWEEN_SAVES;
            }
        }
        Ok(())
    }

    fn end_step(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.steps_until_save = self.steps_until_save.saturating_sub(1);
        if self.steps_until_save > 0 || timeline.is_repeating() { Ok(()) } else { self.save_changes(cx, false) }
    }
}

/// A full disk is no reason to end the game.
fn has_failed(outcome: Result) -> bool {
    outcome.inspect_err(|error| log::error!("{error}")).is_err()
}

#[hooks]
impl Preferences {
    fn initialize(&mut self, storage: &Storage, cx: &Context) -> Result {
        self.chosen = storage.load_or_default(SLOT);
        self.chosen.apply(cx, &mut self.buses)?;
        self.seen = Values::of(cx, &self.buses)?;
        self.bindings.iter_mut().try_for_each(|bindings| bindings.load(storage, cx))
    }

    fn late_update(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.end_step(timeline, cx)
    }

    fn paused_update(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.end_step(timeline, cx)
    }

    /// The game may hold the request up, and then be killed.
    #[event]
    fn save_before_closing(&mut self, _: &CloseRequested, cx: &Context) -> Result {
        self.save_changes(cx, true)
    }

    #[event]
    fn save_at_the_end(&mut self, _: &GameEnding, cx: &Context) -> Result {
        self.save_changes(cx, true)
    }
}

engine::plugin::opaque_debug!(Preferences);

trait KeptBindings {
    fn load(&mut self, storage: &Storage, cx: &Context) -> Result;
    /// True if it tried to save.
    fn save_if_changed(&mut self, storage: &Storage, cx: &Context, is_last_chance: bool) -> Result<bool>;
}

struct BindingsOf<A> {
    slot: String,
    /// For each action.
    seen: Vec<Vec<Binding>>,
    is_unsaved: bool,
    actions: PhantomData<A>,
}

impl<A: Actions> BindingsOf<A> {
    /// True if they have changed since the last look.
    fn look_at(&mut self, bindings: &Bindings<A>) -> bool {
        let current = || A::ALL.iter().map(|&action| bindings.get(action));
        let is_changed = !current().eq(&self.seen);
        if is_changed {
            self.seen = current().map(<[Binding]>::to_vec).collect();
        }
        is_changed
    }
}

impl<A: Actions> KeptBindings for BindingsOf<A> {
    fn load(&mut self, storage: &Storage, cx: &Context) -> Result {
        match storage.load::<Bindings<A>>(&self.slot) {
            Ok(Some(loaded)) => *cx.get_service_mut()? = loaded,
            Ok(None) => {}
            Err(error) => log::error!("{error}"),
        }
        self.look_at(&*cx.get_service()?);
        Ok(())
    }

    fn save_if_changed(&mut self, storage: &Storage, cx: &Context, is_last_chance: bool) -> Result<bool> {
        let bindings = cx.get_service::<Bindings<A>>()?;
        let is_due = self.look_at(&bindings) || (self.is_unsaved && is_last_chance);
        if is_due {
            self.is_unsaved = has_failed(storage.save(&self.slot, &*bindings));
        }
        Ok(is_due)
    }
}
