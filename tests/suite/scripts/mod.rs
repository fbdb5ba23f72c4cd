//! Scripts. How their bodies are rewritten is tested in tests/rewriting.

mod changed_code;
mod control;
mod dialogue;
mod groups;
mod waits;

use crate::support::*;
use engine::{scripts::*, snapshots::Timeline};

/// Notes what has happened, with the number of the step.
fn mark(what: impl std::fmt::Display, cx: &Context) {
    note(format_args!("{what}@{}", (cx.time().total().as_secs_f64() * 60.0).round()));
}

/// A game with one component, which has been given a script.
fn playing<C: Component + Default>(script: Script<C, impl Ending>) -> (TestGame<Empty>, Handle<C>, ScriptHandle) {
    let test = setup(Empty).without_drawing().start();
    let owner = test.cx().add_component(C::default());
    let script = test.cx().start(script.on(owner));
    (test, owner, script)
}

#[game]
struct Hall;

#[hooks]
impl Hall {
    fn update(&self, _: &Timeline) {}
}

#[component(auto, game = Hall)]
#[derive(Default)]
struct Gate {
    knocks: u32,
    lift: f32,
    is_open: bool,
}

#[hooks]
impl Gate {
    fn initialize(&self, this: &This) {
        this.start(Self::open(3));
    }

    #[script]
    async fn open(&mut self, knocks: u32, keys: &Keyboard) {
        while self.knocks < knocks {
            until(|| keys.was_pressed(Key::Space)).await;
            self.knocks += 1;
            wait(0.25).await;
        }
        tween(&mut self.lift, 64.0, 1.0).ease(Ease::Linear).await;
        self.is_open = true;
    }
}

#[test]
fn a_script_is_saved_loaded_and_rewound_in_the_middle_of_a_tween() {
    let mut test = setup(Hall).without_drawing().start();
    for _ in 0..3 {
        test.steps(30).tap(Key::Space);
    }
    let lift = test.steps(45).component::<Gate>().lift;
    assert!(16.0 < lift && lift < 48.0);

    test.service::<Timeline>().save("half");
    assert!(test.steps(100).component::<Gate>().is_open);
    test.service::<Timeline>().load("half");
    assert!(!test.steps(2).component::<Gate>().is_open);
    test.assert_rewinds(100);
    assert_eq!(test.component::<Gate>().lift, 64.0);
    assert_eq!(notes(), "");
}

#[test]
fn the_list_of_scripts_has_the_line_at_which_each_waits() {
    let mut test = setup(Hall).without_drawing().start();
    let line_of = |test: &TestGame<Hall>| {
        let [script] = &test.cx().scripts()[..] else { panic!() };
        assert_eq!((&*script.name, script.file), ("Gate::open", file!()));
        include_str!("mod.rs").lines().nth(script.line as usize - 1).unwrap().trim()
    };
    assert_mentions(line_of(test.step()), &["until("]);
    assert_eq!(line_of(test.tap(Key::Space).step()), "wait(0.25).await;");
}

#[test]
fn the_inspector_lists_a_script_and_its_menu_cancels_it() {
    let mut test = setup(Hall).options(Options::new().size((480, 480))).start();
    let click = |test: &mut TestGame<Hall>, button: MouseButton, at: Vec2| {
        test.move_mouse(at).steps(2).press(button).steps(2).release(button).steps(3);
    };
    click(test.tap(Key::F12).steps(2), MouseButton::Left, vec2(290.0, 67.0));
    click(&mut test, MouseButton::Right, vec2(60.0, 87.0));
    assert_eq!(test.cx().scripts().len(), 1);
    click(&mut test, MouseButton::Left, vec2(85.0, 153.0));
    assert_eq!(test.cx().scripts(), []);
}
