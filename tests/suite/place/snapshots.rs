//! Every part together, through a rewind, a file and a replay.

use super::{navigation::Rat, sequences::Director, *};
use engine::{effects::ScreenEffects, navigation::*, snapshots::*};

#[game(id = "fair", rewind = 2.0)]
#[derive(Default)]
struct Fair {
    field: FlowField,
    path: Path,
    contacts: [u32; 2],
}

#[hooks]
impl Fair {
    fn initialize(
        &mut self,
        physics: &Physics,
        effects: &mut ScreenEffects,
        layers: &mut Layers,
        cx: &Context,
    ) -> engine::Result {
        physics.set_gravity(vec2(0.0, 300.0));
        effects.vignette = 0.5;
        let put = |x, y, body| cx.add_component(Thing { at: vec2(x, y).into(), body });
        let floor = put(0.0, 40.0, Body::fixed(Shape::polyline([vec2(-90.0, -20.0), Vec2::ZERO, vec2(200.0, 0.0)])));
        for index in 0..8_u8 {
            let thing =
                put(f32::from(index) * 3.0, -12.0 * f32::from(index), if index % 2 == 0 { ball() } else { block() });
            layers.assign(cx.add_child(thing, square(0.0, 0.0)), "foreground")?;
            cx.add_component(Rat(Transform::default()));
        }
        put(100.0, 30.0, Body::character(Shape::circle(5.0)).with_velocity(Vec2::NEG_X * 40.0));
        physics.join(floor, put(160.0, 0.0, ball()), Joint::hinge(vec2(140.0, 0.0)))?;
        sequences::stage(cx);
        let grid = NavGrid::new(Rect::new(0.0, 0.0, 50.0, 50.0), 10.0)?;
        self.field.set_goal(&grid, vec2(45.0, 45.0));
        self.path = grid.find_path(Vec2::ONE, vec2(45.0, 45.0)).unwrap_or_default();
        Ok(())
    }

    fn update(&self, keys: &Keyboard, timeline: &Timeline, cx: &Context) {
        if keys.was_pressed(Key::Space) {
            cx.for_each_mut(|thing: &mut Thing, _| thing.body.apply_impulse(Vec2::NEG_Y * 90.0));
        }
        if keys.was_pressed(Key::F5) {
            timeline.save("quick");
        }
        if keys.was_pressed(Key::F9) {
            timeline.load("quick");
        }
        if keys.was_pressed(Key::R) {
            timeline.rewind(20);
        }
    }

    #[event]
    fn count_start(&mut self, _: &ContactStarted) {
        self.contacts[0] += 1;
    }

    #[event]
    fn count_end(&mut self, _: &ContactEnded) {
        self.contacts[1] += 1;
    }
}

fn places(test: &TestGame<Fair>) -> Vec<Vec2> {
    let mut handles = test.cx().all_handles();
    handles.sort();
    let places = handles.into_iter().filter_map(|it| test.cx().world_transform(it)).map(|it| it.position());
    places.chain([test.component::<CameraRig>().camera().position]).collect()
}

#[test]
fn a_restored_world_goes_on_exactly_as_it_did() {
    let mut test = start(Fair::default());
    let snapshot = test.steps(25).snapshot();
    let (later, contacts, picture) = (places(test.steps(70)), test.game().contacts, test.screenshot());
    assert_eq!((places(test.restore(&snapshot).steps(70)), test.game().contacts), (later, contacts));
    assert_same_picture(&test.screenshot(), &picture, 0);
    assert!(contacts[0] > 8);
    test.restore(&snapshot).assert_rewinds(40);
}

#[test]
fn a_file_brings_it_all_back_in_another_run() {
    let folder = tempdir().unwrap();
    let run = || setup(Fair::default()).options(small().data_folder(folder.path())).start();
    let (mut first, mut second) = (run(), run());
    first.steps(45).tap(Key::F5).step();
    second.cx().remove_components::<Thing>();
    second.tap(Key::F9).step();
    assert_eq!(places(&second), places(&first));
    assert!(second.service::<Physics>().query().ray(vec2(190.0, 0.0), vec2(190.0, 99.0)).is_some());
    assert_eq!(second.game().field, first.game().field);
    assert_eq!(second.component::<Director>().script, first.component::<Director>().script);

    let before = second.game().contacts;
    for (loaded, played) in places(second.steps(2)).into_iter().zip(places(first.steps(2))) {
        assert_close(loaded, played, 0.5);
    }
    assert!(second.game().contacts[0] <= before[0] + 2, "contacts that went on did not start again");
    assert!(
        places(second.steps(200)).iter().any(|it| (it.distance(vec2(140.0, 0.0)) - 20.0).abs() < 0.5),
        "the hinge holds"
    );
}

#[test]
fn a_body_that_is_added_in_the_step_of_a_save_goes_on_falling() {
    #[game(id = "drop")]
    struct Drop;

    #[hooks]
    impl Drop {
        fn update(&self, keys: &Keyboard, timeline: &Timeline, physics: &Physics, scenes: &Scenes, cx: &Context) {
            physics.set_gravity(vec2(0.0, 300.0));
            if keys.was_pressed(Key::F5) {
                timeline.save("quick");
                scenes.transition(Transition::fade(0.0)).push(Thing { at: vec2(50.0, 0.0).into(), body: ball() });
                cx.emit(Late);
            }
        }

        fn late_update(&self, keys: &Keyboard, cx: &Context) {
            if keys.was_pressed(Key::F5) {
                cx.add_component(Thing { at: Vec2::ZERO.into(), body: ball() });
            }
        }

        #[event]
        fn deliver(&self, _: &Late, cx: &Context) {
            cx.add_component(Thing { at: vec2(100.0, 0.0).into(), body: ball() });
        }

        #[event]
        fn last_chance(&self, _: &BeforeSave, cx: &Context) {
            cx.add_component(Thing { at: vec2(150.0, 0.0).into(), body: ball() });
        }
    }
    struct Late;

    let mut test = TestGame::setup(Drop).without_drawing().start();
    test.tap(Key::F5).steps(30);
    let heights =
        Vec::from_iter(test.cx().handles::<Thing>().map(|it| test.cx().world_transform(it).unwrap().position().y));
    assert!(heights.len() == 4 && heights.iter().all(|&height| height > 20.0), "{heights:?}");
}

#[test]
fn a_replay_with_a_rewind_and_a_load_ends_the_same() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("fair.replay");
    let mut test = setup(Fair::default()).options(small().record(&path)).start();
    for key in [Key::Space, Key::F5, Key::R, Key::Space, Key::F9, Key::Space] {
        test.tap(key).steps(22).frame(ms(40));
    }
    let (end, contacts) = (places(&test), test.game().contacts);
    test.finish().unwrap();
    let replayed = setup(Fair::default()).replay(&path);
    assert_eq!((places(&replayed), replayed.game().contacts), (end, contacts));
}

const FORMAT_1: &str = include_str!("../../fixtures/place-1.snapshot");

/// F9 then loads the file.
fn start_with_quick_save(file: &str) -> TestGame<Fair> {
    let test = start(Fair::default());
    std::fs::write(test.service::<Storage>().folder().join("quick.snapshot"), file).unwrap();
    test
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let mut test = start_with_quick_save(FORMAT_1);
    test.step().cx().remove_components::<Thing>();
    test.service_mut::<ScreenEffects>().vignette = 0.0;
    test.service::<Physics>().set_gravity(Vec2::ZERO);
    test.tap(Key::F9).step();
    assert_eq!((test.cx().components::<Thing>().count(), test.component::<Director>().cues.len()), (11, 1));
    assert_eq!((test.service::<Physics>().gravity().y, test.service::<ScreenEffects>().vignette), (300.0, 0.5));
    assert!(test.game().field.reaches(Vec2::ONE) && test.game().path.points() == [vec2(45.0, 45.0)]);
    let hanging = |at: &Vec2| (at.distance(vec2(140.0, 0.0)) - 20.0).abs() < 0.5;
    assert!(places(test.steps(100)).iter().any(hanging));
    assert_eq!(test.component::<CameraRig>().camera().position, vec2(300.0, 0.0));
    assert_eq!(notes(), "");
}

#[test]
fn a_file_that_lacks_a_new_layer_or_has_an_impossible_body_does_not_end_the_game() {
    let mut test = start_with_quick_save(&FORMAT_1.replacen(r#""mass":1.0"#, r#""mass":0.0"#, 1));
    test.service_mut::<Layers>().set(["world", "mist", "foreground"].map(Layer::world)).unwrap();
    test.tap(Key::F9).steps(2);
    let names = Vec::from_iter(test.service::<Layers>().all().iter().map(|layer| layer.name().to_owned()));
    assert_eq!(names, ["background", "world", "mist", "foreground", "screen"]);
    assert_mentions(notes(), &["left out", "`mass` is 0"]);
}

#[test]
fn a_load_brings_no_layers_of_other_levels_along() {
    let set = |test: &mut TestGame<Empty>, name| {
        test.service_mut::<Layers>().set(["world", name].map(Layer::world)).unwrap();
        test.step();
    };
    let mut test = start(Empty);
    set(&mut test, "title");
    set(&mut test, "cave");
    let file = crate::snapshots::saved(&mut test);
    set(&mut test, "sky");
    crate::snapshots::load(&mut test, file);
    let names = Vec::from_iter(test.service::<Layers>().all().iter().map(|layer| layer.name().to_owned()));
    assert_eq!(names, ["world", "cave"]);
}

#[test]
fn a_file_that_has_lost_the_physics_service_does_not_end_the_game() {
    let damaged = FORMAT_1.replace("service::Physics", "service::Lost").replace("place::Thing", "place::Gone");
    let mut test = start_with_quick_save(&damaged);
    assert!(!test.tap(Key::F9).steps(3).has_ended());
    assert_mentions(notes(), &["Lost"]);
}
