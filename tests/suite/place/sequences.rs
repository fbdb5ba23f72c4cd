use super::*;
use engine::sequences::Sequence;

#[component]
#[derive(Default)]
pub struct Director {
    pub script: Sequence<String>,
    pub cues: Vec<String>,
}

#[hooks]
impl Director {
    fn update(&mut self, time: &GameTime, cx: &Context) {
        self.cues.extend(self.script.advance(time, cx));
    }
}

pub fn stage(cx: &Context) -> Handle<Square> {
    let cart = cx
        .add_component(Square { at: Transform::at(vec2(10.0, 0.0)).with_scale(Vec2::splat(2.0)), ..Square::default() });
    let hero = cx.add_child(cart, square(0.0, 0.0));
    let camera = cx.add_component(CameraRig::following(hero).with_smoothing(5.0));
    let script = Sequence::new()
        .walk_along(hero, &[vec2(25.0, 0.0), vec2(25.0, 35.0)], 100.0)
        .cue("arrived".to_owned())
        .together([
            Sequence::new().pan(camera, vec2(300.0, 0.0), 1.0),
            Sequence::new().wait(0.2).say_for("Look!".into(), 0.3),
        ])
        .say("A gate.".into())
        .then(Sequence::new().cue("open".into()).follow(camera, hero));
    cx.add_component(Director { script, cues: Vec::new() });
    hero
}

fn state(test: &TestGame<Empty>, hero: Handle<Square>) -> (Vec2, Option<String>, usize) {
    let director = test.component::<Director>();
    (
        test.cx().world_transform(hero).unwrap().position().round(),
        director.script.current_line().cloned(),
        director.cues.len(),
    )
}

#[test]
fn steps_run_in_order_or_together_and_lose_no_time() {
    let mut test = slow_game();
    let (hero, there) = (stage(test.cx()), vec2(25.0, 35.0));
    assert_eq!(state(test.steps(2), hero), (vec2(25.0, 5.0), None, 0));
    assert_eq!(state(test.steps(3), hero), (there, None, 1));
    assert_eq!(state(test.steps(2), hero), (there, Some("Look!".into()), 1));
    assert_eq!(state(test.steps(3), hero), (there, None, 1));
    assert!((test.component::<CameraRig>().camera().position.x - 160.0).abs() < 1.0);
    assert_eq!(state(test.steps(50), hero), (there, Some("A gate.".into()), 1));
    assert_eq!(test.component::<CameraRig>().camera().position, vec2(300.0, 0.0));
    test.component_mut::<Director>().script.proceed();
    assert_eq!(test.step().component::<Director>().cues, ["arrived", "open"]);
    assert!(
        test.component::<Director>().script.is_finished() && test.component::<CameraRig>().target == Some(hero.into())
    );
}

#[test]
fn skipping_ends_as_playing_would_and_cancelling_stops_dead() {
    let mut test = slow_game();
    let hero = stage(test.cx());
    let before = test.step().snapshot();
    assert_eq!(test.component_mut::<Director>().script.skip(test.cx()), ["arrived", "open"]);
    assert_eq!(test.step().component::<CameraRig>().camera().position, vec2(25.0, 35.0));
    test.restore(&before).component_mut::<Director>().script.cancel();
    assert_eq!(state(test.steps(20), hero), (vec2(20.0, 0.0), None, 0));
}

#[test]
fn a_step_that_makes_no_sense_ends_at_once() {
    let mut test = slow_game();
    let (hero, camera) = (test.cx().add_component(square(0.0, 0.0)), test.cx().add_component(CameraRig::default()));
    let mut script =
        Sequence::new().walk(AnyHandle::default(), Vec2::X, 1.0).pan(Handle::default(), Vec2::X, 9.0).together([]);
    for odd in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        script =
            script.wait(odd).walk(hero, vec2(9.0, 9.0), odd).walk(hero, Vec2::NAN, 1.0).pan(camera, Vec2::ONE, odd);
    }
    test.cx().add_component(Director { script, cues: Vec::new() });
    assert!(test.step().component::<Director>().script.is_finished());
    assert_eq!(state(&test, hero).0, vec2(9.0, 9.0));
}

#[test]
fn a_component_can_walk_itself() {
    #[component]
    struct Guard(#[transform] Transform, Sequence);

    #[hooks]
    impl Guard {
        fn update(&mut self, time: &GameTime, this: &This, cx: &Context) {
            if self.1.is_finished() {
                self.1 = Sequence::new().walk_along(this.handle(), &[vec2(15.0, 0.0), vec2(15.0, 90.0)], 100.0);
            }
            self.1.advance(time, cx);
        }
    }

    let mut test = slow_game();
    test.cx().add_component(Guard(Transform::default(), Sequence::new()));
    assert_close(test.steps(3).component::<Guard>().0.position, vec2(15.0, 15.0), 1e-3);
}
