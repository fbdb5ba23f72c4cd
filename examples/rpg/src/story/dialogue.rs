//! The box in which a line is typed out.

use crate::{
    art::{Art, Sounds},
    controls::Action,
    figure::Figure,
    items::{Bag, Item},
    progress::Progress,
};
use engine::{prelude::*, scripts::Line, translation::Translations, ui::*};

pub const POTION_PRICE: u32 = 5;

/// Shows a line, until the player is done with it. A first press finishes the typing.
pub fn show(line: &Line, typed: &mut f32, input: &Bindings<Action>, cx: &Context) -> engine::Result {
    let (ui, texts, art) = (cx.get_service::<Ui>()?, cx.get_service::<Translations>()?, cx.get_service::<Art>()?);
    let item = Item::from_id(line.speaker());
    let speaker = item.map_or(line.text().split('-').next().unwrap_or_default(), |item| item.id());
    let has_face = item.is_none() && !matches!(speaker, "sign" | "king");
    let face = has_face.then(|| Figure::texture(speaker, &*cx.get_service()?)).transpose()?;
    let (is_offer, mut length) = (!line.options().is_empty(), 0);

    let panel =
        ui.panel("dialogue").horizontal().anchor(Anchor::Bottom).margin(6.0).width(320.0).min_height(56.0).gap(8.0);
    panel.try_show(|ui| {
        face.iter().for_each(|face| _ = ui.image(face).source(Figure::PORTRAIT).width(32.0));
        item.iter().for_each(|item| _ = art.show(ui, item.icon()).width(32.0));
        ui.column().grow(1.0).gap(2.0).align_self(Alignment::Start).show(|ui| {
            ui.label(texts.get(speaker)).class("title");
            length = ui.markup(texts.get(line.text()).arg("price", POTION_PRICE)).reveal(*typed).character_count();
        });
        if is_offer {
            show_offer(line, ui, &texts, &*cx.get_service()?, cx);
        } else {
            let is_typed = *typed >= length as f32;
            ui.label(("more", "▾")).class("title").align_self(Alignment::End).opacity(f32::from(is_typed));
        }
        Ok(())
    })?;
    if is_offer && input.was_pressed(Action::Pause) {
        line.choose(1, cx);
    } else if !is_offer && (panel.pointer_only().pressed() || input.was_pressed(Action::Act)) {
        cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.tick))?;
        *typed = if *typed >= length as f32 && line.proceed(cx) { 0.0 } else { length as f32 };
    }
    Ok(())
}

fn show_offer(line: &Line, ui: &Ui, texts: &Translations, progress: &Progress, cx: &Context) {
    let can_buy = progress.coins >= POTION_PRICE && progress.bag.count(Item::Potion) < Bag::MOST_POTIONS;
    ui.column().gap(2.0).show(|ui| {
        if ui.button(texts.get("buy")).enabled(can_buy).pressed() && can_buy {
            line.choose(0, cx);
        }
        if ui.button(texts.get("leave")).autofocus().pressed() {
            line.choose(1, cx);
        }
    });
}
