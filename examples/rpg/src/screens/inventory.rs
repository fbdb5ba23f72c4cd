use super::{Hud, hud::show_status};
use crate::{
    art::Art,
    controls::Action,
    hero::Hero,
    items::{Bag, Item},
    progress::Progress,
};
use engine::{prelude::*, translation::Translations, ui::*};

/// The bag. Drag an item to another place, or press it to drink it or put it on.
#[component]
#[derive(Default)]
pub struct Inventory {
    /// The place that the player is on.
    chosen: usize,
}

impl Inventory {
    /// Says whether it was pressed.
    fn show_place(&mut self, ui: &Ui, place: usize, bag: &mut Bag, art: &Art, texts: &Translations) -> bool {
        let item = bag.places[place];
        let name = item.map(|item| texts.get(item.id()).to_string()).unwrap_or_default();
        let cell = ui.button((format_args!("place-{place}"), name)).class("cell").size(Vec2::splat(24.0));
        if let Some(item) = item {
            cell.draggable(place).show(|ui| _ = art.show(ui, item.icon()));
        }
        if let Some(from) = cell.dropped() {
            bag.swap(from, place);
        }
        if cell.focused() {
            self.chosen = place;
        }
        cell.pressed()
    }
}

fn show_hud(is_shown: bool, cx: &Context) {
    for hud in cx.handles::<Hud>() {
        cx.set_visible(hud, is_shown);
    }
}

#[hooks]
impl Inventory {
    /// The HUD stands still under the bag, so the bag shows the hearts in its place.
    fn initialize(&self, cx: &Context) {
        show_hud(false, cx);
    }

    fn removed(&self, cx: &Context) {
        show_hud(true, cx);
    }

    fn update(&mut self, ui: &Ui, texts: &Translations, art: &Art, scenes: &Scenes, cx: &Context) -> engine::Result {
        let (mut progress, input) = (cx.get_service_mut::<Progress>()?, cx.get_service::<Bindings<Action>>()?);
        show_status(ui, &progress, art);
        let (bag, mut pressed, mut is_done) = (&mut progress.bag, None, input.was_pressed(Action::Bag));
        let screen = ui.modal("bag").width(244.0).show(|ui| {
            ui.row().gap(14.0).align(Alignment::Start).show(|ui| {
                let groups =
                    [("hand", &[Bag::HAND][..]), ("charms", &Bag::CHARMS), ("pockets", &Vec::from_iter(Bag::POCKETS))];
                for (title, places) in groups {
                    ui.column().key(title).show(|ui| {
                        ui.label(texts.get(title)).class("title");
                        ui.grid(if places.len() > 2 { 4 } else { 1 }).gap(2.0).show(|ui| {
                            let places = places.iter().filter(|&&place| self.show_place(ui, place, bag, art, texts));
                            pressed = places.last().copied().or(pressed);
                        });
                    });
                }
            });
            ui.column().height(36.0).gap(2.0).show(|ui| {
                if let Some(item) = bag.places[self.chosen] {
                    ui.label(texts.get(item.id())).class("title");
                    ui.markup(texts.get(&format!("{}.about", item.id())));
                }
            });
            ui.row().show(|ui| {
                let hint = match ui.device() {
                    InputDevice::Keyboard => "bag-by-keys",
                    InputDevice::Gamepad => "bag-by-gamepad",
                    _ => "bag-by-pointer",
                };
                let [west, south] =
                    [GamepadButton::West, GamepadButton::South].map(|it| ui.control_name(it).to_string());
                ui.label(texts.get(hint).arg("lift", west).arg("use", south)).class("muted").grow(1.0);
                is_done |= ui.button(texts.get("back")).pressed();
            });
        });
        if screen.dismissed() || is_done {
            scenes.pop();
        }
        let potion = pressed.filter(|&place| bag.places[place] == Some(Item::Potion));
        pressed.into_iter().for_each(|place| bag.equip(place));
        drop(progress);
        if potion.is_some() { Hero::drink(potion, cx) } else { Ok(()) }
    }
}
