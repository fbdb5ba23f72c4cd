use crate::support::*;

#[component]
struct Room(&'static str);

#[hooks]
impl Room {
    /// It asks for `Scenes`, so it has to wait for the change to finish.
    fn initialize(&self, cx: &Context, _: &Scenes) {
        cx.add_component(Lamp(self.0));
    }
}

#[component]
struct Lamp(&'static str);

#[hooks]
impl Lamp {
    fn update(&self) {
        note(self.0);
    }

    fn draw(&self) {
        note(self.0.to_uppercase());
    }
}

#[test]
fn a_scene_owns_what_is_added_under_it() {
    let mut test = start(Empty);
    test.cx().add_component(Lamp("before"));
    let mut after = |change: fn(&Scenes, &Context)| {
        test.call(change);
        test.steps(2);
        notes();
        (test.step(), notes()).1.replace("before, ", "").replace("BEFORE", "-")
    };
    assert_eq!(after(|scenes, _| _ = [scenes.push(Room("a")), scenes.push_overlay(Room("b"))]), "b, -, A, B");
    assert_eq!(after(|scenes, _| scenes.push(Room("both hidden"))), "both hidden, -, BOTH HIDDEN");
    assert_eq!(after(|scenes, _| scenes.pop()), "b, -, A, B");
    assert_eq!(after(|scenes, _| scenes.replace(Room("c"))), "c, -, C");
    assert_eq!(after(|scenes, _| scenes.pop()), "a, -, A");
    assert_eq!(
        after(|scenes, cx| _ = [scenes.keep(cx.add_component(Lamp("kept"))), scenes.replace_all(Room("d"))]),
        "kept, d, -, KEPT, D"
    );
    assert_eq!(after(|scenes, _| _ = [scenes.pop(), scenes.pop()]), "kept, -, KEPT");
    test.call(|scenes: &Scenes| _ = [scenes.push(Room("e")), scenes.push(Lamp("f"))]);
    let scenes = test.steps(2).service::<Scenes>();
    assert!(scenes.is_top::<Lamp>() && !scenes.is_top::<Room>());
}

#[test]
fn the_next_step_has_every_change_of_scene_with_or_without_drawing() {
    for mut test in [start(Empty), setup(Empty).without_drawing().start()] {
        test.call(|scenes: &Scenes| _ = [scenes.push(Room("a")), scenes.pop(), scenes.push(Room("b"))]);
        test.frame(ms(1)).step();
        assert_eq!(notes().replace("B, ", "").replace(", B", ""), "b");
    }
}

#[component]
struct Farewell(fn(&Context));

#[hooks]
impl Farewell {
    fn removed(&self, scenes: &Scenes, cx: &Context) {
        note(format_args!("removed at depth {}", scenes.depth()));
        self.0(cx);
    }

    fn unload_content(&self) {
        note("unloaded");
    }
}

#[component]
struct Greeting(fn(&Context));

#[hooks]
impl Greeting {
    fn initialize(&self, scenes: &Scenes, this: &This, cx: &Context) {
        note(format_args!("initialized on top: {}", scenes.top() == Some(this.handle())));
        self.0(cx);
    }
}

fn with_scenes(push: fn(&Scenes)) -> TestGame<Empty> {
    let mut test = start(Empty);
    test.call(push);
    test.steps(2);
    notes();
    test
}

fn one_step(test: &mut TestGame<Empty>) -> String {
    test.step();
    notes();
    test.step();
    notes()
}

#[test]
fn the_old_scene_is_gone_before_the_new_one_starts_with_all_that_its_removal_added() {
    let mut test = with_scenes(|scenes| scenes.push(Farewell(|cx| _ = cx.add_component(Lamp("explosion")))));
    test.call(|scenes: &Scenes| scenes.replace(Greeting(|_| ())));
    test.steps(3);
    assert_eq!(notes(), "removed at depth 1, initialized on top: true");
}

#[test]
fn what_a_removal_keeps_outlives_the_scene() {
    let keep = |scenes: &Scenes| {
        scenes.push(Farewell(|cx| cx.call(|it: &Scenes| it.keep(cx.add_component(Lamp("kept")))).unwrap()))
    };
    let mut test = with_scenes(keep);
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "kept, KEPT");
}

#[test]
fn each_component_of_the_old_scene_hears_of_its_end_whoever_exits() {
    let mut test = with_scenes(|scenes| scenes.push(Farewell(|_| ())));
    test.call(|scenes: &Scenes| scenes.replace(Greeting(Context::exit)));
    assert!(test.step().has_ended());
    assert_eq!(notes(), "removed at depth 1, initialized on top: true");

    let mut test = with_scenes(|scenes| scenes.push(Farewell(|_| ())));
    test.cx().add_component(Farewell(Context::exit));
    test.call(|scenes: &Scenes| scenes.replace(Greeting(|_| ())));
    assert!(test.step().has_ended());
    assert_eq!(notes(), "removed at depth 1, unloaded");
}

#[test]
fn a_scene_that_removes_itself_is_left_once() {
    let three = |scenes: &Scenes| _ = ["a", "b", "c"].map(|name| scenes.push(Room(name)));
    for also_pops in [false, true] {
        let mut test = with_scenes(three);
        test.call(|scenes: &Scenes, cx: &Context| {
            cx.remove_component(scenes.top().unwrap());
            also_pops.then(|| scenes.pop());
        });
        assert_eq!((one_step(&mut test), test.service::<Scenes>().depth()), ("b, B".into(), 2));
    }
    let mut test = with_scenes(three);
    test.cx().remove_component(test.cx().handles::<Room>().nth(1).unwrap());
    assert_eq!(one_step(&mut test), "c, C");
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "a, A");
}

#[test]
fn a_covered_scene_can_be_given_a_component() {
    let mut test = with_scenes(|scenes| _ = [scenes.push(Room("level")), scenes.push_overlay(Lamp("bag"))]);
    test.call(|scenes: &Scenes, cx: &Context| cx.add_child(scenes.find::<Room>().unwrap(), Lamp("loot")));
    assert_eq!(one_step(&mut test), "bag, LEVEL, LOOT, BAG");
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "level, loot, LEVEL, LOOT");
    test.call(|scenes: &Scenes| scenes.replace(Room("next")));
    assert_eq!(one_step(&mut test), "next, NEXT");
}

#[test]
fn covering_a_scene_leaves_the_settings_of_its_components_alone() {
    let mut test = with_scenes(|scenes| scenes.push(Room("a")));
    let [before, during, clouds] = ["before", "during", "clouds"].map(|name| test.cx().add_component(Lamp(name)));
    test.cx().set_enabled(before, false);
    test.call(|scenes: &Scenes| scenes.push(Room("b")));
    test.step().cx().set_enabled(during, false);
    test.cx().set_enabled(clouds, true);
    assert_eq!(one_step(&mut test), "clouds, b, B");
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "a, clouds, A, BEFORE, DURING, CLOUDS");
}

#[test]
fn a_scene_that_is_hidden_or_disabled_takes_its_components_along_and_stays_on_top() {
    let mut test = with_scenes(|scenes| scenes.push(Room("a")));
    let root = test.service::<Scenes>().top().unwrap();
    test.cx().set_enabled(root, false);
    test.cx().set_visible(root, false);
    assert_eq!(one_step(&mut test), "");
    assert_eq!(test.service::<Scenes>().top(), Some(root));
    test.cx().set_enabled(root, true);
    test.cx().set_visible(root, true);
    assert_eq!(one_step(&mut test), "a, A");
}

#[test]
fn an_overlay_is_drawn_above_what_it_covers_and_moves_nothing_else() {
    let mut test = start(Empty);
    let add = |test: &mut TestGame<Empty>, name, order| {
        let cx = test.step().cx();
        cx.set_draw_order(cx.add_component(Lamp(name)), order);
    };
    let drawn = |test: &mut TestGame<Empty>| {
        String::from_iter(one_step(test).split(", ").filter(|it| it.to_uppercase() == *it))
    };
    for (name, order) in [("s", -9), ("h", 3), ("c", 99)] {
        add(&mut test, name, order);
    }
    test.call(|scenes: &Scenes| scenes.push(Lamp("l")));
    add(&mut test, "m", 5);
    test.call(|scenes: &Scenes| scenes.push_overlay(Lamp("o")));
    add(&mut test, "n", -1);
    add(&mut test, "p", 100);
    assert_eq!(drawn(&mut test), "SLHMNOCP");
    test.call(|scenes: &Scenes| scenes.push_overlay(Lamp("q")));
    assert_eq!(drawn(&mut test), "SLHMNOCPQ");
    test.call(|scenes: &Scenes| scenes.push(Lamp("x")));
    assert_eq!(drawn(&mut test), "SXHC");
}

#[component]
struct Ball;

#[hooks]
impl Ball {
    fn begin_frame(&self, time: &GameTime) {
        note(time.step_fraction() == 1.0);
    }

    fn draw(&self, time: &GameTime) {
        note(time.step_fraction() == 1.0);
    }

    fn end_frame(&self, cx: &Context) {
        note(cx.time().step_fraction() == 1.0);
    }
}

#[test]
fn what_is_covered_stands_still_at_144_hz_and_what_covers_it_moves() {
    let mut test = with_scenes(|scenes| _ = [scenes.push(Ball), scenes.push_overlay(Ball)]);
    for _ in 0..20 {
        test.frame(Duration::from_secs(1) / 144);
        assert_eq!(notes(), "true, false, true, false, true, false");
    }
}

#[test]
fn what_a_gift_to_a_covered_scene_adds_goes_to_that_scene() {
    let mut test = with_scenes(|scenes| _ = [scenes.push(Room("level")), scenes.push_overlay(Lamp("bag"))]);
    test.call(|scenes: &Scenes, cx: &Context| cx.add_child(scenes.find::<Room>().unwrap(), Room("glow")));
    test.cx().add_component(Lamp("tip"));
    assert_eq!(one_step(&mut test), "bag, tip, LEVEL, GLOW, BAG, TIP");
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "level, glow, LEVEL, GLOW");
}

#[test]
fn a_scene_that_removes_itself_and_pushes_another_is_gone_first() {
    let mut test = with_scenes(|scenes| scenes.push(Room("a")));
    test.cx().add_component(Farewell(|_| ()));
    test.call(|scenes: &Scenes, cx: &Context| {
        cx.remove_component(scenes.top().unwrap());
        scenes.push(Greeting(|_| ()));
    });
    test.step();
    assert_eq!(notes(), "removed at depth 1, initialized on top: true");
}

#[test]
fn a_backdrop_that_was_shown_again_is_hidden_by_the_next_push_and_comes_back() {
    let mut test = with_scenes(|scenes| _ = ["a", "b"].map(|name| scenes.push(Room(name))));
    test.cx().set_visible(test.cx().handles::<Lamp>().next().unwrap(), true);
    assert_eq!(one_step(&mut test), "b, A, B");
    test.call(|scenes: &Scenes| scenes.push(Room("c")));
    assert_eq!(one_step(&mut test), "c, C");
    test.call(|scenes: &Scenes| scenes.pop());
    assert_eq!(one_step(&mut test), "b, A, B");
}
