//! What released versions of the game wrote.

use asteroids::{Asteroids, bullet::Bullet, rock::Rock, score::Score, ship::Ship};
use engine::{prelude::*, testing::TestGame};
use engine_tests::{assert_replays_as_released, copy_of_fixtures};

#[test]
fn a_released_high_score_stands_until_it_is_beaten() {
    let saves = copy_of_fixtures("games-0e0215f/asteroids");
    let start = || {
        let options = Options::new().data_folder(saves.path());
        TestGame::setup(Asteroids::default()).options(options).without_drawing().start()
    };
    let mut test = start();
    assert_eq!(test.service::<Score>().best, 2080);
    test.tap(Key::Enter).step().service_mut::<Score>().add(2000);
    test.finish().unwrap();

    let mut test = start();
    assert_eq!(test.service::<Score>().best, 2080);
    test.tap(Key::Enter).step().service_mut::<Score>().add(2100);
    test.finish().unwrap();
    assert_eq!(start().service::<Score>().best, 2100);
}

fn describe(cx: &Context) -> engine::Result<String> {
    let game = cx.get_service::<Asteroids>()?;
    let score = cx.get_service::<Score>()?;
    let ship = cx.get_component::<Ship>().map(|ship| format!("{:.2} at {:.3}", ship.body.position, ship.angle));
    let rocks: Vec2 = cx.components::<Rock>().map(|rock| rock.body.position).sum();
    let counts = (cx.components::<Rock>().count(), cx.components::<Bullet>().count());
    let standing = (game.screen, game.wave, score.points, score.ships);
    Ok(format!("{standing:?}, ship {ship:?}, rocks and bullets {counts:?}, rocks at {rocks:.1}"))
}

#[test]
fn a_released_replay_plays_as_it_did() {
    assert_replays_as_released(Asteroids::default(), "asteroids", describe);
}
