use asteroids::{Asteroids, bullet::Bullet, rock::Rock, score::Score, ship::Ship};
use engine::prelude::*;

fn describe(cx: &Context) -> engine::Result<String> {
    let (game, score) = (cx.get_service::<Asteroids>()?, cx.get_service::<Score>()?);
    let ship = cx.get_component::<Ship>().map(|ship| format!("{:.2} at {:.3}", ship.body.position, ship.angle));
    let rocks: Vec2 = cx.components::<Rock>().map(|rock| rock.body.position).sum();
    let counts = (cx.components::<Rock>().count(), cx.components::<Bullet>().count());
    let standing = (game.screen, game.wave, score.points, score.ships);
    Ok(format!("{standing:?}, ship {ship:?}, rocks and bullets {counts:?}, rocks at {rocks:.1}"))
}

fn main() -> engine::Result {
    released_replays::trace(Asteroids::default(), describe)
}
