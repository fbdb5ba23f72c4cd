//! Keeps what an options screen sets from one run to the next.

use crate::{
    CloseRequested, Context, Fullscreen, Result, Window,
    bindings::{Actions, Binding, Bindings},
    hooks, order, service,
    snapshots::Timeline,
    storage::{Storage, stored},
};
use std::{collections::BTreeMap, marker::PhantomData};

const SLOT: &str = "preferences";
/// Saving waits for the disk, so a slider that is being dragged saves only this often.
const STEPS_BETWEEN_SAVES: u8 = 15;

/// A service that remembers the player's volumes, full screen, language and controls between runs.
///
/// It applies them before the game initializes. After that, an options screen just changes `Audio`, `Window`,
/// `Translations` and `Bindings`, and each change is saved within 15 steps, in the [`Storage`] slot "preferences".
/// Loading a snapshot file does not change the language. A file that cannot be read or written is logged.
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
#[service(manual, transient, order = order::EARLY + 2)]
pub struct Preferences {
    /// As they were last loaded or saved.
    values: Values,
    bindings: Vec<Box<dyn KeptBindings>>,
    steps_until_save: u8,
}

#[stored]
#[derive(Default)]
struct Values {
    /// By the name of the bus.
    volumes: BTreeMap<String, f32>,
    fullscreen: Option<Fullscreen>,
    language: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        let values = Values {
            #[cfg(feature = "audio")]
            volumes: [crate::audio::Audio::EFFECTS, crate::audio::Audio::MUSIC].map(|bus| (bus.into(), 1.0)).into(),
            ..Values::default()
        };
        Self { values, bindings: Vec::new(), steps_until_save: 0 }
    }
}

impl Preferences {
    /// Remembers full screen, the language, and the volumes of the buses "effects" and "music".
    pub fn new() -> Self {
        Self::default()
    }

    /// Also remembers the volume of this bus, which is `initial` until the player changes it.
    #[cfg(feature = "audio")]
    #[must_use]
    pub fn with_bus_volume(mut self, bus: &str, initial: f32) -> Self {
        self.values.volumes.insert(bus.to_owned(), initial);
        self
    }

    /// Also remembers `Bindings<A>`, in a [`Storage`] slot of its own.
    #[must_use]
    pub fn with_bindings<A: Actions>(mut self, slot: &str) -> Self {
        self.bindings.push(Box::new(BindingsOf::<A> {
            slot: slot.to_owned(),
            saved: Vec::new(),
            actions: PhantomData,
        }));
        self
    }

    fn save_changes(&mut self, cx: &Context) -> Result {
        let storage = cx.get_service::<Storage>()?;
        let mut outcomes = Vec::from_iter(self.values.read(cx)?.then(|| storage.save(SLOT, &self.values)));
        for bindings in &mut self.bindings {
            outcomes.extend(bindings.read(cx)?.then(|| bindings.save(&storage, cx)));
        }
        if !outcomes.is_empty() {
            self.steps_until_save = STEPS_BETWEEN_SAVES;
        }
        // A full disk is no reason to end the game.
        outcomes.into_iter().filter_map(Result::err).for_each(|error| log::error!("{error}"));
        Ok(())
    }

    fn end_step(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.steps_until_save = self.steps_until_save.saturating_sub(1);
        if self.steps_until_save > 0 || timeline.is_repeating() { Ok(()) } else { self.save_changes(cx) }
    }
}

#[hooks]
impl Preferences {
    fn initialize(&mut self, storage: &Storage, cx: &Context) -> Result {
        let Values { volumes, fullscreen, language } = storage.load_or_default(SLOT);
        self.values.volumes.extend(volumes);
        (self.values.fullscreen, self.values.language) = (fullscreen, language);
        self.values.apply(cx)?;
        self.values.read(cx)?;
        self.bindings.iter_mut().try_for_each(|bindings| bindings.load(storage, cx))
    }

    fn late_update(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.end_step(timeline, cx)
    }

    fn paused_update(&mut self, timeline: &Timeline, cx: &Context) -> Result {
        self.end_step(timeline, cx)
    }

    #[event]
    fn save_before_closing(&mut self, _: &CloseRequested, cx: &Context) -> Result {
        self.save_changes(cx)
    }

    /// The language is part of a snapshot, since the UI's layout depends on it.
    #[cfg(feature = "translation")]
    #[event]
    fn keep_language(&self, event: &crate::snapshots::TimelineEvent, cx: &Context) {
        if matches!(event, crate::snapshots::TimelineEvent::Loaded { .. }) {
            self.values.apply_language(cx);
        }
    }
}

opaque_debug!(Preferences);

impl Values {
    fn apply(&self, cx: &Context) -> Result {
        #[cfg(feature = "audio")]
        for (bus, &volume) in &self.volumes {
            cx.get_service::<crate::audio::Audio>()?.set_bus_volume(bus, volume);
        }
        #[cfg(feature = "translation")]
        self.apply_language(cx);
        if let Some(fullscreen) = self.fullscreen {
            cx.get_service_mut::<Window>()?.set_fullscreen(fullscreen);
        }
        Ok(())
    }

    #[cfg(feature = "translation")]
    fn apply_language(&self, cx: &Context) {
        let texts = cx.built_service::<crate::translation::Translations>();
        if let Some(Err(error)) = texts.zip(self.language.as_ref()).map(|(texts, tag)| texts.set_language(tag)) {
            log::warn!("the language in the slot \"{SLOT}\" is not used: {error}");
        }
    }

    /// Takes the values that are in use, and says whether any is new.
    fn read(&mut self, cx: &Context) -> Result<bool> {
        let fullscreen = cx.get_service::<Window>()?.fullscreen();
        #[cfg_attr(not(any(feature = "audio", feature = "translation")), expect(unused_mut))]
        let mut is_changed = self.fullscreen.replace(fullscreen) != Some(fullscreen);
        #[cfg(feature = "audio")]
        for (bus, volume) in &mut self.volumes {
            let old = std::mem::replace(volume, cx.get_service::<crate::audio::Audio>()?.bus_volume(bus));
            is_changed |= old.to_bits() != volume.to_bits();
        }
        #[cfg(feature = "translation")]
        if let Some(texts) = cx.built_service::<crate::translation::Translations>()
            && self.language.as_deref() != Some(texts.language())
        {
            (self.language, is_changed) = (Some(texts.language().to_owned()), true);
        }
        Ok(is_changed)
    }
}

trait KeptBindings {
    fn load(&mut self, storage: &Storage, cx: &Context) -> Result;
    /// Says whether they have changed since the last call.
    fn read(&mut self, cx: &Context) -> Result<bool>;
    fn save(&self, storage: &Storage, cx: &Context) -> Result;
}

struct BindingsOf<A> {
    slot: String,
    /// For each action.
    saved: Vec<Vec<Binding>>,
    actions: PhantomData<A>,
}

impl<A: Actions> KeptBindings for BindingsOf<A> {
    fn load(&mut self, storage: &Storage, cx: &Context) -> Result {
        match storage.load::<Bindings<A>>(&self.slot) {
            Ok(Some(loaded)) => *cx.get_service_mut()? = loaded,
            Ok(None) => {}
            Err(error) => log::error!("{error}"),
        }
        self.read(cx).map(drop)
    }

    fn read(&mut self, cx: &Context) -> Result<bool> {
        let bindings = cx.get_service::<Bindings<A>>()?;
        let current = || A::ALL.iter().map(|&action| bindings.get(action));
        let is_changed = !current().eq(&self.saved);
        if is_changed {
            self.saved = current().map(<[Binding]>::to_vec).collect();
        }
        Ok(is_changed)
    }

    fn save(&self, storage: &Storage, cx: &Context) -> Result {
        storage.save(&self.slot, &*cx.get_service::<Bindings<A>>()?)
    }
}
