//! What is the player's stays as it is now.

use super::*;

#[game(rewind = 10.0)]
#[derive(Default)]
struct Arcade {
    score: u32,
    #[player]
    speed: u32,
}

#[hooks]
impl Arcade {
    fn update(&mut self, keys: &Keyboard) {
        self.speed += u32::from(keys.was_pressed(Key::F));
        self.score += self.speed;
    }
}

#[service(game = Arcade)]
#[derive(Default)]
struct Looks {
    shown: u32,
    #[player]
    name: String,
}

type Act = fn(&mut TestGame<Arcade>);

/// Each way to go back to the state after step 10, from step 30. It is called in both places.
fn ways_back() -> [[Act; 2]; 3] {
    [
        [|test| _ = saved(test), |test| ask(test, |timeline| timeline.load("slot"))],
        [|_| (), |test| ask(test, |timeline| timeline.rewind(20))],
        [|test| ask(test, Timeline::checkpoint), |test| ask(test, Timeline::return_to_checkpoint)],
    ]
}

#[test]
fn a_players_field_outlasts_every_way_back_even_in_a_service_that_is_newer() {
    for [mark, go_back] in ways_back() {
        let mut test = blind(Arcade { score: 0, speed: 1 });
        mark(test.steps(10));
        test.tap(Key::F).steps(20);
        *test.service_mut::<Looks>() = Looks { shown: 5, name: "Ada".into() };
        go_back(&mut test);
        assert_eq!((test.game().score, test.game().speed), (10, 2));
        assert_eq!((test.service::<Looks>().shown, &*test.service::<Looks>().name), (0, "Ada"));
        assert_eq!(notes(), "");
    }
}

#[test]
fn steps_that_are_run_again_see_the_players_fields_as_they_were() {
    let mut test = blind(Arcade { score: 0, speed: 1 });
    test.steps(10).tap(Key::F).steps(10).tap(Key::F).steps(10);
    ask(&mut test, |timeline| timeline.rewind(15));
    assert_eq!((test.game().score, test.game().speed), (20, 3));
    test.tap(Key::F).assert_rewinds(5);
    assert_eq!(test.game().speed, 4);
}

#[test]
fn a_file_does_not_have_them_and_one_that_does_loads_quietly() {
    let mut test = blind(Arcade { score: 7, speed: 1 });
    let file = saved(&mut test);
    assert!(!file.contains("speed"));
    load(&mut test, file.replace("\"score\":7", "\"score\":8,\"speed\":9"));
    assert_eq!((test.game().score, test.game().speed), (8, 1));
    assert_eq!(notes(), "");
}
