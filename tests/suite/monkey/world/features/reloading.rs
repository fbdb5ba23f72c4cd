//! Assets that are read again while they are in use.

use super::{super::assets, common::*};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Archivist);
    Ok(())
}

#[component]
struct Archivist;

#[hooks]
impl Archivist {
    fn update(&self, random: &Random, content: &Content, cx: &Context) {
        if let Some(asset) = next_change(random, 60, assets::ALL.len() as u32) {
            content.__reload(assets::ALL[asset as usize], cx);
        }
    }
}
