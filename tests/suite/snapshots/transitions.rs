use super::*;
use engine::scene::Transition;

#[game]
struct Castle;

#[component(game = Castle)]
struct Room {
    name: String,
    banner: Texture,
    steps: u32,
}

#[hooks]
impl Room {
    fn update(&mut self) {
        self.steps += 1;
    }
}

fn room(name: &str) -> Room {
    Room { name: name.into(), banner: Texture::new(Image::new((3, 2), Color::RED).unwrap()), steps: 0 }
}

fn half_way_through_a_fade() -> TestGame<Castle> {
    let mut test = blind(Castle);
    test.service::<Scenes>().push(room("hall"));
    test.steps(3).service::<Scenes>().transition(Transition::fade(1.0)).replace(room("cellar"));
    test.steps(15);
    test
}

fn the_next_second(test: &mut TestGame<Castle>) -> Vec<String> {
    let look = |test: &mut TestGame<Castle>| {
        let room = test.component::<Room>();
        let scenes = test.service::<Scenes>();
        format!("{} {} {} {} {:?}", room.name, room.steps, room.banner.size(), scenes.transition_cover(), scenes.top())
    };
    (0..60).map(|_| look(test.step())).collect()
}

#[test]
fn a_fade_goes_on_as_it_would_after_a_save_and_after_a_load() {
    let expected = the_next_second(&mut half_way_through_a_fade());
    let mut saver = half_way_through_a_fade();
    let file = saved(&mut saver);
    assert_eq!(the_next_second(&mut saver), expected);

    let mut fresh = blind(Castle);
    load(&mut fresh, &file);
    assert_eq!(saved(&mut fresh), file);
    let before_the_change = fresh.snapshot();
    assert_eq!(the_next_second(&mut fresh), expected);
    assert!(fresh.service::<Scenes>().is_top::<Room>());
    assert_eq!(the_next_second(fresh.restore(&before_the_change)), expected);
    assert_eq!(notes(), "");
}

#[test]
fn a_waiting_scene_that_the_game_lacks_is_named_and_changes_nothing() {
    let file = saved(&mut half_way_through_a_fade()).replacen("transitions::Room", "transitions::Vault", 1);
    let mut test = blind(Castle);
    load(&mut test, file);
    assert_mentions(outcome(&mut test).unwrap_err(), &["`Vault`", "#[was"]);
    assert_eq!(test.service::<Scenes>().depth(), 0);
}

#[test]
fn a_waiting_scene_keeps_every_kind_of_number() {
    type Numbers = (f32, f64, i32, i128, u128, f32, Option<Option<u8>>);
    const NUMBERS: Numbers = (0.1, 1e-300, -7, i128::MIN, u128::MAX, f32::INFINITY, Some(None));

    #[component(game = Castle)]
    struct Treasury(Numbers);

    let mut saver = blind(Castle);
    saver.service::<Scenes>().transition(Transition::fade(1.0)).push(Treasury(NUMBERS));
    let mut fresh = blind(Castle);
    load(&mut fresh, saved(saver.steps(5)));
    assert_eq!(notes(), "");
    assert_eq!(fresh.steps(60).component::<Treasury>().0, NUMBERS);
}
