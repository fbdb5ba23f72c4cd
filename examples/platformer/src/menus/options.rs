use super::{DRAW_ORDER, Theme};
use crate::{
    controls::Action,
    saved::{Profile, save},
};
use engine::prelude::*;

const REBOUND: [Action; 3] = [Action::Left, Action::Right, Action::Jump];

#[stored]
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Music,
    Effects,
    Fullscreen,
    Rebind(Action),
    Back,
}

/// Volumes, full screen and keys. They are saved when it closes, or the game closes or loses the focus.
#[component(draw_order = DRAW_ORDER)]
#[derive(Default)]
pub struct OptionsScreen {
    menu: Menu<Choice>,
    /// The key that ends a rebinding must not work the menu too.
    was_rebinding: bool,
}

fn describe(action: Action, bindings: &Bindings<Action>) -> String {
    match bindings.get(action).first() {
        _ if bindings.rebinding() == Some(action) => format!("{action:?}:  press a key"),
        Some(binding) => format!("{action:?}:  {binding}"),
        None => format!("{action:?}:  nothing"),
    }
}

#[hooks]
impl OptionsScreen {
    fn initialize(&mut self, theme: &Theme, Profile { settings, .. }: &Profile, bindings: &Bindings<Action>) {
        let menu = theme.menu().label("Options").slider(Choice::Music, "Music", settings.music).slider(
            Choice::Effects,
            "Sounds",
            settings.effects,
        );
        let menu = menu.toggle(Choice::Fullscreen, "Full screen", settings.fullscreen);
        self.menu = REBOUND
            .iter()
            .fold(menu, |menu, &action| menu.button(Choice::Rebind(action), describe(action, bindings)))
            .button(Choice::Back, "Back");
    }

    fn update(
        &mut self,
        theme: &Theme,
        input: &MenuInput,
        audio: &Audio,
        bindings: &mut Bindings<Action>,
        profile: &mut Profile,
        cx: &Context,
    ) -> engine::Result {
        match (!self.was_rebinding).then(|| theme.operate(&mut self.menu, input, audio)).flatten() {
            Some(MenuEvent::Changed(Choice::Music, volume)) => profile.settings.music = volume,
            Some(MenuEvent::Changed(_, volume)) => profile.settings.effects = volume,
            Some(MenuEvent::Toggled(_, on)) => profile.settings.fullscreen = on,
            Some(MenuEvent::Pressed(Choice::Rebind(action))) => bindings.rebind(action),
            Some(_) => cx.get_service::<Scenes>()?.pop(),
            None => {}
        }
        self.was_rebinding = bindings.rebinding().is_some();
        REBOUND.iter().for_each(|&action| self.menu.set_text(Choice::Rebind(action), describe(action, bindings)));
        cx.call(|window: &mut Window| profile.settings.apply(audio, window))
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.menu.draw(canvas);
    }

    fn removed(&self, storage: &Storage, profile: &Profile, bindings: &Bindings<Action>) {
        save(storage, "settings", &profile.settings);
        save(storage, "bindings", bindings);
    }

    fn unload_content(&self, storage: &Storage, profile: &Profile, bindings: &Bindings<Action>) {
        self.removed(storage, profile, bindings);
    }

    /// A browser's tab may be closed unseen after this.
    #[event]
    fn save_when_unattended(
        &self,
        change: &FocusChanged,
        storage: &Storage,
        profile: &Profile,
        bindings: &Bindings<Action>,
    ) {
        if !change.focused {
            self.removed(storage, profile, bindings);
        }
    }
}
