use engine::prelude::*;
use platformer::{Platformer, enemy::Enemy, hero::Hero, level::Level, saved::Profile};

fn describe(cx: &Context) -> engine::Result<String> {
    let (depth, music) = (cx.get_service::<Scenes>()?.depth(), cx.get_service::<Profile>()?.settings.music);
    let level = cx.get_component::<Level>().map(|level| (level.number, level.coins));
    let hero = cx.get_component::<Hero>().map(|hero| format!("{:.2}, {} falls", hero.position, hero.falls));
    let enemies: Vec2 = cx.components::<Enemy>().map(|enemy| enemy.position).sum();
    Ok(format!("{depth} scenes, music {music:.2}, level {level:?}, hero {hero:?}, enemies at {enemies:.2}"))
}

fn main() -> engine::Result {
    released_replays::trace(Platformer::default(), describe)
}
