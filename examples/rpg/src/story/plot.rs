//! Every talk and cut-scene. A line is the id of a message in the .ftl files, whose first word is who speaks.

use super::dialogue::POTION_PRICE;
use crate::{
    area::{Area, VILLAGE},
    art::Sounds,
    combat::shake,
    hero::Hero,
    items::Item,
    people::Person,
    progress::Progress,
    props::{Hearth, Passage},
    screens::Ending,
};
use engine::{prelude::*, scripts::*, sequences::Sequence};

#[service]
#[derive(Default)]
pub struct Plot;

#[hooks]
impl Plot {
    #[script]
    pub async fn remark(&self, id: String) {
        say(id).await;
    }

    #[script]
    pub async fn find(&self, item: Item, progress: &mut Progress, audio: &Audio, sounds: &Sounds) {
        progress.bag.add(item);
        audio.play(&sounds.chime);
        say(format!("{}.about", item.id())).by(item.id()).await;
    }

    #[script]
    pub async fn talk(&self, role: String, progress: &mut Progress, audio: &Audio, sounds: &Sounds) {
        if progress.has("hearth") {
            say(format!("{role}-glad")).await;
        } else if role == "smith" && !progress.has("armed") {
            say("smith-gift").await;
            Self::find(Item::Sword).await;
            progress.mark("armed");
            say("smith-lesson").await;
        } else if role == "herbalist" && !progress.has("first-potion") {
            say("herbalist-gift").await;
            Self::find(Item::Potion).await;
            progress.mark("first-potion");
        } else if role == "herbalist" || (role == "miner" && progress.has("galleries")) {
            if role == "miner" {
                say("miner-hint").await;
            }
            while choose(format!("{role}-offer"), ["buy", "leave"]).await == 0 {
                progress.coins -= POTION_PRICE;
                progress.bag.add(Item::Potion);
                audio.play(&sounds.coin);
            }
        } else {
            say(if role == "child" && progress.has("cat") { "child-cat".into() } else { format!("{role}-talk") }).await;
        }
    }

    #[script]
    pub async fn find_cat(&self, progress: &mut Progress) {
        say("hero-cat").await;
        progress.mark("cat");
        Self::find(Item::Bell).await;
    }

    #[script]
    pub async fn take_ember(&self, progress: &mut Progress, cx: &Context) -> engine::Result {
        Self::find(Item::Ember).await;
        progress.mark("ember");
        say("hero-ember").await;
        Area::enter(VILLAGE, "", cx)
    }

    /// The camera then stays on the king's hall.
    #[script]
    pub async fn challenge(&self, king: Vec2, progress: &mut Progress, cx: &Context) -> Option<()> {
        Sequence::new().pan(cx.handles().next()?, king + vec2(8.0, 36.0), 1.0).await;
        for line in ["king-greeting", "hero-demand", "king-threat"].map(String::from) {
            say(line).await;
        }
        progress.mark("battle");
        Some(())
    }

    #[script]
    pub async fn come_home(&self, progress: &mut Progress, audio: &Audio, sounds: &Sounds, cx: &Context) -> Option<()> {
        let is_expected = !progress.has("greeted") || (progress.has("ember") && !progress.has("hearth"));
        let (camera, hero) = (cx.handles().next().filter(|_| is_expected)?, cx.handles::<Hero>().next()?);
        let elder = cx.handles::<Person>().find(|&it| cx.get(it).is_some_and(|it| it.role == "elder"))?;
        let (hero_at, mine) = (Hero::position(cx)?, cx.get_component::<Passage>()?.at.position);
        let hearth = cx.get_component::<Hearth>()?.at.position;
        Sequence::new().wait(0.6).walk(elder, hero_at + vec2(20.0, 0.0), 45.0).await;
        if !progress.has("greeted") {
            say("elder-cold").await;
            all((Sequence::new().pan(camera, mine, 1.8), say("elder-mine"))).await;
            Sequence::new().pan(camera, hero_at, 1.0).follow(camera, hero).await;
            say("hero-promise").await;
            say("elder-smith").await;
            progress.mark("greeted");
            return Some(());
        }
        say("elder-welcome").await;
        Sequence::new().pan(camera, hearth + vec2(0.0, 16.0), 1.5).wait(1.0).await;
        progress.light_hearth();
        audio.play(&sounds.kindle).pitch(0.7);
        shake(3.0, 0.6, cx);
        wait(2.0).await;
        say(if progress.has("cat") { "child-cat" } else { "child-glad" }).await;
        say("elder-thanks").await;
        Sequence::new().follow(camera, hero).await;
        cx.call(|scenes: &Scenes| scenes.push_overlay(Ending)).ok()
    }
}
