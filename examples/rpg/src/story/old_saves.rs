//! A save from the first release may hold the rest of a scene as data. It is skipped, so the player gets all that it gives.

use crate::{
    area::{Area, VILLAGE},
    items::Item,
    progress::Progress,
    screens::Ending,
};
use engine::{prelude::*, sequences::Sequence};

pub type Scene = Sequence<Beat>;

#[stored]
#[derive(Clone)]
pub enum Beat {
    Line(String),
    Offer(String),
    Found(Item),
    Give(Item),
    Mark(String),
    GoHome,
    LightHearth,
    End,
}

pub fn finish(scene: &mut Scene, cx: &Context) -> engine::Result {
    scene.skip(cx).into_iter().try_for_each(|beat| match beat {
        Beat::Give(item) => cx.call(|progress: &mut Progress| progress.bag.add(item)),
        Beat::Mark(flag) => cx.call(|progress: &mut Progress| progress.mark(&flag)),
        Beat::LightHearth => cx.call(|progress: &mut Progress| progress.light_hearth()),
        Beat::GoHome => Area::enter(VILLAGE, "", cx),
        Beat::End => cx.call(|scenes: &Scenes| scenes.push_overlay(Ending)),
        _ => Ok(()),
    })
}
