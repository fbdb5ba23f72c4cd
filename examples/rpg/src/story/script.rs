//! Every talk and cut-scene. The words are in the .ftl files.

use super::Beat;
use crate::{
    area::VILLAGE,
    hero::Hero,
    items::Item,
    people::Person,
    progress::Progress,
    props::{Hearth, Passage},
};
use engine::{prelude::*, scene::CameraRig, sequences::Sequence};

type Scene = Sequence<Beat>;

fn line(id: &str) -> Beat {
    Beat::Line(id.to_owned())
}

fn mark(flag: &str) -> Beat {
    Beat::Mark(flag.to_owned())
}

/// A single line.
pub fn remark(id: &str) -> Scene {
    Scene::new().say(line(id))
}

/// The hero gains an item.
pub fn found(item: Item) -> Scene {
    Scene::new().cue(Beat::Give(item)).say(Beat::Found(item))
}

/// What someone says when spoken to.
pub fn talk(role: &str, progress: &Progress) -> Scene {
    match role {
        _ if progress.has("hearth") => remark(&format!("{role}-glad")),
        "smith" if !progress.has("armed") => {
            remark("smith-gift").then(found(Item::Sword)).cue(mark("armed")).say(line("smith-lesson"))
        }
        "herbalist" if !progress.has("first-potion") => {
            remark("herbalist-gift").then(found(Item::Potion)).cue(mark("first-potion"))
        }
        "herbalist" => Scene::new().say(Beat::Offer("herbalist-offer".to_owned())),
        "miner" if progress.has("galleries") => remark("miner-hint").say(Beat::Offer("miner-offer".to_owned())),
        "child" if progress.has("cat") => remark("child-cat"),
        _ => remark(&format!("{role}-talk")),
    }
}

/// The cat is found.
pub fn cat() -> Scene {
    remark("hero-cat").cue(mark("cat")).then(found(Item::Bell))
}

/// The hero takes the ember, and goes home.
pub fn ember() -> Scene {
    found(Item::Ember).cue(mark("ember")).say(line("hero-ember")).cue(Beat::GoHome)
}

/// The king sees the hero. The camera then stays on his hall.
pub fn challenge(king: Vec2, cx: &Context) -> Option<Scene> {
    let words = remark("king-greeting").say(line("hero-demand")).say(line("king-threat"));
    let look = Scene::new().pan(cx.handles::<CameraRig>().next()?, king + vec2(8.0, 36.0), 1.0);
    Some(look.then(words).cue(mark("battle")))
}

/// What happens when the hero comes to a place, if anything does.
pub fn arrival(place: &str, progress: &Progress, cx: &Context) -> Option<Scene> {
    let (camera, hero) = (cx.handles::<CameraRig>().next()?, cx.handles::<Hero>().next()?);
    let elder = cx.handles::<Person>().find(|&it| cx.get(it).is_some_and(|it| it.role == "elder"));
    let (elder, hearth) = (elder.filter(|_| place == VILLAGE)?, cx.get_component::<Hearth>()?.at.position);
    let (hero_at, mine) = (Hero::position(cx)?, cx.get_component::<Passage>()?.at.position);
    let approach = Scene::new().wait(0.6).walk(elder, hero_at + vec2(20.0, 0.0), 45.0);
    if !progress.has("greeted") {
        let scene =
            approach.say(line("elder-cold")).together([Scene::new().pan(camera, mine, 1.8), remark("elder-mine")]);
        let scene = scene.pan(camera, hero_at, 1.0).follow(camera, hero);
        return Some(scene.say(line("hero-promise")).say(line("elder-smith")).cue(mark("greeted")));
    }
    (progress.has("ember") && !progress.has("hearth")).then(|| {
        let welcome = approach.say(line("elder-welcome")).pan(camera, hearth + vec2(0.0, 16.0), 1.5).wait(1.0);
        let child = line(if progress.has("cat") { "child-cat" } else { "child-glad" });
        let fire = welcome.cue(Beat::LightHearth).wait(2.0).say(child).say(line("elder-thanks"));
        fire.follow(camera, hero).cue(Beat::End)
    })
}
