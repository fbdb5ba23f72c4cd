//! The settings in the slot "preferences": reading them from the running game, and applying them to it.

#[cfg(feature = "translation")]
use engine::plugin::Stepping;
use engine::{
    Context, Fullscreen, Result, Window,
    plugin::{platform::WindowState, storage::Setting},
};
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A file has only those that have changed from what the game started with, so that the others follow its updates.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Values {
    /// The volume of everything.
    #[serde(skip_serializing_if = "Setting::is_unset")]
    volume: Setting<Volume>,
    /// By the name of the bus.
    volumes: Setting<BTreeMap<String, Setting<Volume>>>,
    #[serde(skip_serializing_if = "Setting::is_unset")]
    fullscreen: Setting<Fullscreen>,
    /// Outside full screen, in units.
    #[serde(skip_serializing_if = "Setting::is_unset")]
    window_size: Setting<UVec2>,
    #[serde(skip_serializing_if = "Setting::is_unset")]
    language: Setting<String>,
}

/// By hand, since the attribute would register it in every game.
impl engine::storage::Stored for Values {}

/// A 50 that someone meant as a percentage must not reach their ears.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32")]
struct Volume(f32);

impl TryFrom<f32> for Volume {
    type Error = String;

    fn try_from(volume: f32) -> Result<Self, String> {
        if (0.0..=10.0).contains(&volume) {
            Ok(Self(volume))
        } else {
            Err(format!("{volume} is no volume; write 0 for silence, 1 for full, and 10 at most"))
        }
    }
}

/// True if `now` has a value that `before` did not have. That is then the choice.
fn choose<T: Clone + PartialEq>(chosen: &mut Setting<T>, before: &mut Setting<T>, now: Setting<T>) -> bool {
    let is_new = !now.is_unset() && now != *before;
    if is_new {
        chosen.clone_from(&now);
        *before = now;
    }
    is_new
}

/// `None` in full screen and just after it, and where the size is not the game's to choose.
fn size_to_keep(window: &Window) -> Option<UVec2> {
    let fills_a_monitor = window.monitors().iter().any(|monitor| monitor.size == window.pixel_size());
    let is_free = window.fullscreen() == Fullscreen::Off && cfg!(not(target_family = "wasm"));
    let size = (window.pixel_size().as_vec2() / window.scale_factor()).round().as_uvec2();
    let is_a_window = window.is_visible() && size.min_element() > 1 && (window.is_offscreen() || !fills_a_monitor);
    (is_free && is_a_window).then_some(size)
}

/// The monitor that it was kept on may be gone.
fn fits_a_monitor(size: UVec2, window: &Window) -> bool {
    let mut rooms = window.monitors().iter().map(|monitor| monitor.size.as_vec2() / monitor.scale_factor);
    window.is_offscreen() || window.monitors().is_empty() || rooms.any(|room| size.as_vec2().cmple(room).all())
}

impl Values {
    /// Those that are in use.
    #[cfg_attr(not(feature = "audio"), expect(unused_variables))]
    pub fn of(cx: &Context, buses: &BTreeMap<String, f32>) -> Result<Self> {
        let window = cx.get_service::<Window>()?;
        #[cfg_attr(not(any(feature = "audio", feature = "translation")), expect(unused_mut))]
        let mut values = Self {
            fullscreen: Setting(Some(window.fullscreen())),
            window_size: Setting(size_to_keep(&window)),
            ..Self::default()
        };
        #[cfg(feature = "audio")]
        {
            let audio = cx.get_service::<engine_audio::Audio>()?;
            let setting = |volume: f32| Setting(Volume::try_from(volume.clamp(0.0, 10.0)).ok());
            values.volume = setting(audio.volume());
            values.volumes.0 = Some(buses.keys().map(|bus| (bus.clone(), setting(audio.bus_volume(bus)))).collect());
        }
        #[cfg(feature = "translation")]
        if let Some(texts) = cx.built_service::<crate::translation::Translations>() {
            values.language.0 = texts.chosen_language();
        }
        Ok(values)
    }

    /// For when the game is ending, and a size that it has asked for will never arrive.
    pub fn with_wanted_size(mut self, cx: &Context) -> Result<Self> {
        if let Some(size) = cx.get_service::<Window>()?.awaited_size() {
            self.window_size.0 = Some(size);
        }
        Ok(self)
    }

    /// Takes in each value of `now` that differs from `before`. True if there was one.
    pub fn choose_changes(&mut self, before: &mut Self, now: Self) -> bool {
        let mut is_changed = choose(&mut self.volume, &mut before.volume, now.volume);
        is_changed |= choose(&mut self.fullscreen, &mut before.fullscreen, now.fullscreen);
        is_changed |= choose(&mut self.window_size, &mut before.window_size, now.window_size);
        is_changed |= choose(&mut self.language, &mut before.language, now.language);
        let chosen = self.volumes.0.get_or_insert_default();
        let earlier = before.volumes.0.get_or_insert_default();
        for (bus, volume) in now.volumes.0.unwrap_or_default() {
            if !volume.is_unset() && earlier.get(&bus) != Some(&volume) {
                chosen.insert(bus.clone(), volume.clone());
                earlier.insert(bus, volume);
                is_changed = true;
            }
        }
        chosen.retain(|_, volume| !volume.is_unset());
        is_changed
    }

    /// `buses` gets each bus that the file has, to be watched from then on.
    #[cfg_attr(not(feature = "audio"), expect(unused_variables))]
    pub fn apply(&self, cx: &Context, buses: &mut BTreeMap<String, f32>) -> Result {
        #[cfg(feature = "audio")]
        {
            let audio = cx.get_service::<engine_audio::Audio>()?;
            let chosen = self.volumes.0.iter().flatten();
            buses.extend(chosen.filter_map(|(bus, volume)| Some((bus.clone(), volume.0?.0))));
            for (bus, &volume) in &*buses {
                audio.set_bus_volume(bus, volume);
            }
            if let Some(Volume(volume)) = self.volume.0 {
                audio.set_volume(volume);
            }
        }
        #[cfg(feature = "translation")]
        self.apply_language(cx);
        let mut window = cx.get_service_mut::<Window>()?;
        if let Some(size) = self.window_size.0.filter(|&size| size.min_element() > 1 && fits_a_monitor(size, &window)) {
            window.set_size(size);
        }
        if let Some(fullscreen) = self.fullscreen.0 {
            window.set_fullscreen(fullscreen);
        }
        Ok(())
    }

    /// With none, the game is in the language that it starts in. One that this release lacks stays in the file, for a release that has it.
    #[cfg(feature = "translation")]
    fn apply_language(&self, cx: &Context) {
        let Some(texts) = cx.built_service::<crate::translation::Translations>() else { return };
        if let Some(tag) = &self.language.0
            && let Err(error) = texts.set_language(tag)
        {
            log::warn!("the language in {}.json is not used: {error}", super::SLOT);
        }
    }
}
