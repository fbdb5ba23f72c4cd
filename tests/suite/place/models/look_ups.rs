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
fn reading_a_transform_that_its_borrower_has_changed_is_an_error() {
    #[component(game = Empty)]
    struct Wind;

    #[hooks]
    impl Wind {
        fn update(&self, cx: &Context) {
            cx.for_each_mut(|square: &mut Square, handle| {
                square.at.position.x += 1.0;
                note(cx.transform(handle).is_some());
            });
        }
    }

    let mut test = start(Empty);
    test.cx().add_component(square(0.0, 0.0));
    test.cx().add_component(Wind);
    let error = test.try_steps(1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BusyComponent);
    assert_mentions(error, &["`Square`", "own field"]);
}
