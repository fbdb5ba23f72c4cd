use super::super::*;

#[component(game = Empty)]
struct Nest(u32);

#[hooks]
impl Nest {
    fn initialize(&self, cx: &Context) {
        cx.add_component(Chick);
        assert!(cx.get_component::<Self>().is_none(), "a component never finds itself");
    }

    fn update(&self, cx: &Context) -> engine::Result {
        cx.add_new::<Chick>().map(drop)
    }
}

#[component(game = Empty)]
struct Chick;

#[hooks]
impl Chick {
    fn new(cx: &Context) -> Self {
        note(format_args!("built by {:?}", cx.get_component::<Nest>().map(|nest| nest.0)));
        Self
    }

    fn initialize(&self, cx: &Context) {
        note(format_args!("{:?} of {}", cx.get_component::<Nest>().map(|nest| nest.0), cx.handles::<Nest>().count()));
    }
}

#[test]
fn a_new_component_finds_the_one_that_adds_it() {
    let mut test = start(Empty);
    test.cx().add_component(Nest(7));
    assert_eq!(notes(), "Some(7) of 1");
    test.step();
    assert_eq!(notes(), "built by Some(7), Some(7) of 1");
}

#[test]
fn a_child_that_waited_for_its_parents_initialize_can_change_it() {
    #[component(game = Empty)]
    struct Wagon(#[transform] Transform, u32);

    #[hooks]
    impl Wagon {
        fn initialize(&mut self, this: &This, cx: &Context) {
            cx.add_child(this.handle(), Wheel);
        }
    }

    #[component(game = Empty)]
    struct Wheel;

    #[hooks]
    impl Wheel {
        fn initialize(&self, cx: &Context) {
            cx.get_component_mut::<Wagon>().unwrap().1 += 1;
        }
    }

    let test = start(Empty);
    test.cx().add_component(Wagon(Transform::default(), 0));
    assert_eq!(test.component::<Wagon>().1, 1);
}

#[test]
fn a_look_up_that_only_a_borrow_defeats_says_so_once() {
    let mut test = start(Empty);
    test.cx().add_component(square(0.0, 0.0));
    test.call(|cx: &Context| {
        let _held = cx.get_component_mut::<Square>();
        assert!(cx.get_component::<Square>().is_none());
        assert!(cx.get_component_mut::<Square>().is_none());
    });
    assert_eq!(notes().matches("finds no `Square`").count(), 1);
}

#[test]
fn a_borrowed_transform_is_the_newest_that_can_be_known() {
    let mut test = start(Empty);
    let handle = test.cx().add_component(drifting(0.0, 0.0, Vec2::X));
    test.steps(3).call(|cx: &Context| {
        cx.for_each_mut(|_: &mut Square, it| assert_eq!(cx.transform(it).unwrap().position, vec2(3.0, 0.0)));
        let _held = cx.get(handle);
        cx.set_transform(handle, vec2(50.0, 0.0).into());
        assert_eq!(cx.world_transform(handle).unwrap().position(), vec2(50.0, 0.0));
    });
    assert_eq!(test.step().component::<Square>().at.position, vec2(51.0, 0.0));
}

#[test]
fn the_last_of_two_moves_counts_though_the_first_had_to_wait() {
    let mut test = start(Empty);
    let handle = test.cx().add_component(square(0.0, 0.0));
    test.call(|cx: &Context| {
        cx.for_each(|_: &Square, it| cx.set_transform(it, Vec2::X.into()));
        cx.set_transform(handle, Vec2::Y.into());
    });
    assert_eq!(test.component::<Square>().at.position, Vec2::Y);
}

#[test]
fn reading_a_place_that_its_borrower_has_changed_is_an_error() {
    #[component(game = Empty)]
    struct Wind(fn(&Context, AnyHandle));

    #[hooks]
    impl Wind {
        fn update(&self, cx: &Context) {
            let first = cx.handles::<Square>().next().unwrap();
            let mut square = cx.get_mut(first).unwrap();
            square.at.position.x += 1.0;
            self.0(cx, first.into());
        }
    }

    let reads: [fn(&Context, AnyHandle); 4] = [
        |cx, moved| _ = cx.transform(moved),
        |cx, moved| _ = cx.world_transform(moved),
        |cx, _| _ = cx.world_transform(cx.handles::<Square>().last().unwrap()),
        |cx, _| _ = cx.parent_transform(cx.handles::<Square>().last().unwrap()),
    ];
    for read in reads {
        let mut test = start(Empty);
        let parent = test.cx().add_component(square(0.0, 0.0));
        test.cx().add_child(parent, square(1.0, 1.0));
        test.cx().add_component(Wind(read));
        let error = test.try_steps(1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BusyComponent);
        assert_mentions(error, &["`Square`", "own field"]);
    }
}

#[test]
fn a_borrower_places_what_it_has_moved_by_the_parents_transform() {
    let mut test = start(Empty);
    let parent = test.cx().add_component(square(10.0, 0.0));
    let child = test.cx().add_child(parent, square(1.0, 0.0));
    test.call(|cx: &Context| {
        let mut moved = cx.get_mut(child).unwrap();
        moved.at.position.x += 2.0;
        assert_eq!((cx.parent_transform(child) * moved.at).position(), vec2(13.0, 0.0));
    });
    test.step();
}

#[test]
fn a_child_of_a_borrowed_parent_starts_where_that_ends_up() {
    #[component(game = Empty)]
    struct Flag;

    #[hooks]
    impl Flag {
        fn initialize(&self, this: &This) {
            note(this.world_transform().position());
        }
    }

    let mut test = start(Empty);
    test.cx().add_component(square(0.0, 0.0));
    test.call(|cx: &Context| {
        cx.for_each_mut(|square: &mut Square, handle| {
            square.at.position.x = 5.0;
            cx.add_child(handle, Flag);
        });
    });
    assert_eq!(notes(), "[5, 0]");
}

#[component(game = Empty)]
struct Hive {
    honey: u32,
    work: Option<fn(&Context, Handle<Hive>)>,
}

#[hooks]
impl Hive {
    fn update(&mut self, this: &This, cx: &Context) {
        if let Some(work) = self.work.take() {
            work(cx, this.handle().cast());
            self.honey += 1;
            note("done");
        }
    }
}

/// What is noted in the step in which a hive with no honey does the work, and then makes some.
fn notes_of(work: fn(&Context, Handle<Hive>)) -> String {
    let mut test = start(Empty);
    test.cx().add_component(Hive { honey: 0, work: Some(work) });
    test.step();
    notes()
}

macro_rules! bees {
    ($($Bee:ident: $hook:ident(&$me:ident, $cx:ident) $body:block)*) => {$(
        #[component(game = Empty)]
        struct $Bee(#[allow(dead_code)] Handle<Hive>);

        #[hooks]
        impl $Bee {
            fn $hook(&$me, $cx: &Context) $body
        }
    )*};
}

bees! {
    ByType: initialize(&self, cx) { note(format_args!("{:?}", cx.get_component::<Hive>().map(|hive| hive.honey))) }
    ByHandle: initialize(&self, cx) { note(cx.get(self.0).unwrap().honey) }
    ToChange: load_content(&self, cx) { note(cx.try_get_mut(self.0).unwrap().honey) }
    ByWalk: initialize(&self, cx) { cx.for_each(|hive: &Hive, _| note(hive.honey)) }
    Inferred: initialize(&self, cx) { note(cx.components().map(|hive: engine::Ref<Hive>| hive.honey).sum::<u32>()) }
    Leaving: removed(&self, cx) { note(cx.get_component_mut::<Hive>().unwrap().honey) }
    Nested: initialize(&self, cx) { cx.add_component(ByHandle(self.0)); note("nested") }
    Stranger: initialize(&self, cx) { note(cx.get_component::<Square>().is_some()) }
    Builder: initialize(&self, cx) { let own = cx.add_component(square(0.0, 0.0)); note(cx.get_mut(own).is_some()) }
    Counter: initialize(&self, cx) { note(cx.components::<Self>().count() + cx.components::<Hive>().count() * 10) }
}

#[test]
fn every_kind_of_look_up_finds_an_adder_or_remover_that_is_changing_itself() {
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(ByType(hive))), "done, Some(1)");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(ByHandle(hive))), "done, 1");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(ToChange(hive))), "done, 1");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(ByWalk(hive))), "done, 1");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(Inferred(hive))), "done, 1");
    assert_eq!(notes_of(|cx, hive| _ = cx.remove_component(cx.add_component(Leaving(hive)))), "done, 1");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(Nested(hive))), "nested, done, 1");
}

#[test]
fn a_start_that_looks_up_nothing_borrowed_does_not_wait() {
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(Stranger(hive))), "false, done");
    assert_eq!(notes_of(|cx, hive| _ = cx.add_component(Builder(hive))), "true, done");
}

#[test]
fn waiting_starts_run_in_the_order_added_and_see_only_those_before_them() {
    let add_three = |cx: &Context, hive| (0..3).for_each(|_| _ = cx.add_component(Counter(hive)));
    assert_eq!(notes_of(add_three), "done, 10, 11, 12");
}

#[test]
fn the_adder_finds_a_component_whose_start_is_waiting_for_it() {
    let counted = notes_of(|cx, hive| {
        let bee = cx.add_component(ByType(hive));
        note(format_args!("{} {}", cx.has_component(bee), cx.handles::<ByType>().count()));
    });
    assert_eq!(counted, "true 1, done, Some(1)");
    let borrowed = notes_of(|cx, hive| note(cx.get_mut(cx.add_component(Counter(hive))).is_some()));
    assert_eq!(borrowed, "0, true, done");
    assert_eq!(notes_of(|cx, hive| _ = cx.remove_component(cx.add_component(ByType(hive)))), "done");
}

#[test]
fn a_start_waits_for_a_walk_that_has_borrowed_what_it_looks_up() {
    let mut test = start(Empty);
    test.cx().add_component(Hive { honey: 0, work: None });
    let add = |cx: &Context| {
        cx.for_each_mut(|hive: &mut Hive, handle| {
            cx.add_component(ByType(handle));
            hive.honey += 1;
        });
    };
    test.call(add);
    assert_eq!(notes(), "Some(1)");
    add(test.cx());
    test.step();
    assert_eq!(notes(), "Some(2)");
}
