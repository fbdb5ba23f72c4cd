//! What is shown during play.

use super::Inventory;
use crate::{
    art::{Art, Icon},
    controls::Action,
    foes::King,
    hero::Hero,
    items::Item,
    progress::Progress,
    story::Story,
};
use engine::{prelude::*, translation::Translations, ui::*};

/// Hearts, coins, the goal, the king's health, and what a press would do.
#[component]
pub struct Hud {
    /// The id of the place's name, which shows for a while.
    place: String,
    arrival: Timer,
}

impl Hud {
    pub fn arriving_in(place: &str) -> Self {
        Self { place: format!("place-{place}"), arrival: Timer::once(3.0) }
    }
}

pub(super) fn show_status(ui: &Ui, progress: &Progress, art: &Art) {
    ui.column().key("status").anchor(Anchor::TopLeft).margin(5.0).gap(2.0).show(|ui| {
        ui.row().gap(0.0).show(|ui| {
            for heart in 0..progress.most_hearts() {
                art.show(ui, if heart < progress.hearts() { Icon::Heart } else { Icon::LostHeart });
            }
        });
        ui.row().gap(1.0).show(|ui| {
            art.show(ui, Icon::Coin);
            ui.label(("coins", progress.coins)).class("hud");
        });
    });
}

/// The controls that are new, until the hero has gone down the mine.
fn show_lesson(ui: &Ui, progress: &Progress, input: &Bindings<Action>, texts: &Translations) {
    let lesson: &[_] = match progress.has("armed") {
        true => &[(Action::Act, "action-act"), (Action::Dash, "action-dash")],
        false => &[(Action::Walk, "action-walk")],
    };
    ui.row().key("lesson").class("hud").anchor(Anchor::Bottom).margin(19.0).gap(10.0).show(|ui| {
        lesson.iter().for_each(|&(action, id)| _ = ui.prompt(input, action, texts.get(id)));
    });
}

/// A button that also shows its key, but not to a finger.
fn shortcut(ui: &Ui, input: &Bindings<Action>, action: Action, inside: impl FnOnce(&Ui)) -> bool {
    let button = ui.button((action.name(), "")).class("shortcut").pointer_only().show(|ui| {
        if ui.device() != InputDevice::Touch {
            ui.prompt(input, action, "").gap(0.0);
        }
        inside(ui);
    });
    button.pressed()
}

#[hooks]
impl Hud {
    fn update(&mut self, ui: &Ui, texts: &Translations, art: &Art, time: &GameTime, cx: &Context) -> engine::Result {
        let (progress, input) = (cx.get_service::<Progress>()?, cx.get_service::<Bindings<Action>>()?);
        show_status(ui, &progress, art);
        self.arrival.advance(time);
        if !self.arrival.is_finished() {
            let opacity = (4.0 * (1.0 - self.arrival.fraction())).min(1.0);
            ui.heading(texts.get(&self.place)).anchor(Anchor::Top).margin(40.0).opacity(opacity);
        }
        if Story::is_playing(cx) {
            return Ok(());
        }
        match cx.get_component::<King>().filter(|_| progress.has("battle")) {
            Some(king) => {
                _ = ui.column().key("king").anchor(Anchor::Bottom).margin(6.0).gap(1.0).show(|ui| {
                    ui.label(texts.get("king")).class("hud").text_align(Align::Center);
                    ui.progress_bar(("health", ""), king.strength()).width(150.0).accent(Color::hex(0xe8434f));
                })
            }
            None => _ = ui.label(texts.get(progress.goal())).class("hud").anchor(Anchor::Bottom).margin(5.0),
        }
        if !progress.has("workings") && ui.device() != InputDevice::Touch {
            show_lesson(ui, &progress, &input, texts);
        }
        if let Some((thing, verb)) = cx.get_component::<Hero>().and_then(|hero| hero.within_reach.clone()) {
            let above = cx.transform(thing).unwrap_or_default().position - vec2(0.0, 20.0);
            match ui.device() {
                InputDevice::Touch => _ = ui.label(texts.get(&verb)).class("hud").at_world(above).keep_on_screen(),
                _ => _ = ui.prompt(&input, Action::Act, texts.get(&verb)).class("hud").at_world(above).keep_on_screen(),
            }
        }
        let (mut drinks, mut opens_bag) = (false, false);
        ui.row().key("shortcuts").anchor(Anchor::TopRight).margin(4.0).gap(2.0).show(|ui| {
            drinks = shortcut(ui, &input, Action::Drink, |ui| {
                art.show(ui, Icon::Potion);
                ui.label(("potions", progress.bag.count(Item::Potion)));
            });
            opens_bag = shortcut(ui, &input, Action::Bag, |ui| _ = ui.label(texts.get("action-bag")));
        });
        if opens_bag {
            cx.get_service::<Scenes>()?.push_overlay(Inventory::default());
        }
        drop(progress);
        if drinks { Hero::drink(None, cx) } else { Ok(()) }
    }
}
