//! The box in which a line is typed out.

use super::Beat;
use crate::{
    art::{Art, Sounds},
    controls::Action,
    figure::Figure,
    items::{Bag, Item},
    progress::Progress,
};
use engine::{prelude::*, translation::Translations, ui::*};

const POTION_PRICE: u32 = 5;

/// Shows a line, and says whether the player is done with it. A first press finishes the typing.
pub fn show(line: &Beat, typed: &mut f32, input: &Bindings<Action>, cx: &Context) -> engine::Result<bool> {
    let (ui, texts, art) = (cx.get_service::<Ui>()?, cx.get_service::<Translations>()?, cx.get_service::<Art>()?);
    let (speaker, words, item) = match line {
        Beat::Line(id) | Beat::Offer(id) => (id.split('-').next().unwrap_or_default(), id.clone(), None),
        Beat::Found(item) => (item.id(), format!("{}.about", item.id()), Some(*item)),
        _ => return Ok(true),
    };
    let has_face = item.is_none() && !matches!(speaker, "sign" | "king");
    let face = has_face.then(|| Figure::texture(speaker, &*cx.get_service()?)).transpose()?;
    let (is_offer, mut length, mut is_done) = (matches!(line, Beat::Offer(_)), 0, false);

    let panel =
        ui.panel("dialogue").horizontal().anchor(Anchor::Bottom).margin(6.0).width(320.0).min_height(56.0).gap(8.0);
    panel.try_show(|ui| {
        face.iter().for_each(|face| _ = ui.image(face).source(Figure::PORTRAIT).width(32.0));
        item.iter().for_each(|item| _ = art.show(ui, item.icon()).width(32.0));
        ui.column().grow(1.0).gap(2.0).align_self(Alignment::Start).show(|ui| {
            ui.label(texts.get(speaker)).class("title");
            length = ui.markup(texts.get(&words).arg("price", POTION_PRICE)).reveal(*typed).character_count();
        });
        if is_offer {
            is_done = show_offer(ui, &texts, cx)?;
        } else {
            let is_typed = *typed >= length as f32;
            ui.label(("more", "▾")).class("title").align_self(Alignment::End).opacity(f32::from(is_typed));
        }
        Ok(())
    })?;
    if is_offer {
        return Ok(is_done);
    }
    if !(panel.pointer_only().pressed() || input.was_pressed(Action::Act)) {
        return Ok(false);
    }
    cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.tick))?;
    Ok(std::mem::replace(typed, length as f32) >= length as f32)
}

/// Says whether the player has had enough.
fn show_offer(ui: &Ui, texts: &Translations, cx: &Context) -> engine::Result<bool> {
    cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds| {
        let can_buy = progress.coins >= POTION_PRICE && progress.bag.count(Item::Potion) < Bag::MOST_POTIONS;
        let mut is_done = false;
        ui.column().gap(2.0).show(|ui| {
            if ui.button(texts.get("buy")).enabled(can_buy).pressed() && can_buy {
                progress.coins -= POTION_PRICE;
                progress.bag.add(Item::Potion);
                audio.play(&sounds.coin);
            }
            is_done = ui.button(texts.get("leave")).autofocus().pressed();
        });
        is_done
    })
}
