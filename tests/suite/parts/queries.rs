use super::*;

/// Its `update` runs whatever the test gives it.
#[component(game = Yard)]
struct Actor {
    #[part]
    health: Health,
    #[transient]
    act: Option<fn(AnyHandle, &Context)>,
}

#[hooks]
impl Actor {
    fn update(&mut self, this: &This, cx: &Context) {
        if let Some(act) = self.act.take() {
            act(this.handle(), cx);
        }
    }
}

fn try_acting(act: fn(AnyHandle, &Context)) -> engine::Result<TestGame<Yard>> {
    let mut test = blind(Yard);
    barrel(0.0, test.cx());
    barrel(5.0, test.cx());
    test.cx().add_component(Actor { health: Health(1.0), act: Some(act) });
    test.try_steps(1)?;
    Ok(test)
}

#[test]
fn a_query_inside_another_may_use_the_parts_that_the_outer_leaves_free() {
    let test = try_acting(|_, cx| {
        cx.query(|health: &mut Health, own: &Transform| {
            cx.query(|other: &Transform| health.0 += other.position.distance(own.position));
        });
    });
    assert_eq!(Vec::from_iter(test.unwrap().cx().components::<Barrel>().map(|it| it.health.0)), [15.0, 15.0]);
}

#[test]
fn each_conflict_names_both_sides() {
    let nested = try_acting(|_, cx| cx.query(|_: &mut Health| cx.query(|_: &Health| {}))).err().unwrap();
    assert_eq!(nested.kind(), ErrorKind::BusyComponent);
    assert_mentions(
        nested,
        &["`Actor::update` has a query for the `Health` of the `Barrel`", "query for `&mut Health`"],
    );

    let held = try_acting(|_, cx| {
        let _barrel = cx.get_component_mut::<Barrel>();
        cx.query(|_: &Transform| {});
    });
    assert_mentions(held.err().unwrap(), &["the `Transform` of the `Barrel`", "a look-up in `Actor::update`"]);

    let own = try_acting(|me, cx| _ = cx.part::<Health>(me)).err().unwrap();
    assert_mentions(own, &["asks for the `Health` of the `Actor`", "its hook `Actor::update`"]);

    let added = try_acting(|_, cx| {
        cx.add_part(cx.all_handles()[0], Burning(0.0));
        cx.query(|owner: AnyHandle, _: &Burning| _ = cx.part_mut::<Burning>(owner));
    });
    assert_mentions(added.err().unwrap(), &["asks to change the `Burning`", "the query for `&Burning`"]);

    let twice = try_acting(|_, cx| cx.query(|_: &mut Burning, _: Option<&Burning>| {})).err().unwrap();
    assert_mentions(twice, &["Actor::update", "`&mut Burning, &Burning`", "twice"]);
    let whole = try_acting(|_, cx| cx.query(|_: &Barrel, _: &mut Health| {})).err().unwrap();
    assert_mentions(whole, &["`&Barrel, &mut Health`", "twice"]);
}

#[test]
fn the_running_component_is_left_out_but_reaches_its_added_parts() {
    let test = try_acting(|me, cx| {
        cx.add_part(me, Burning(0.0));
        cx.query(|_: &Health| cx.part_mut::<Burning>(me).unwrap().0 += 1.0);
        cx.add_part(me, Health(7.0));
    });
    let test = test.unwrap();
    let actor = test.cx().handles::<Actor>().next().unwrap();
    assert_eq!(test.cx().part::<Burning>(actor).unwrap().0, 2.0);
    assert_eq!(test.component::<Actor>().health, Health(7.0));
}

#[test]
fn a_query_can_add_remove_and_disable_as_it_goes() {
    let mut test = blind(Yard);
    let rats = [1.0, 2.0, 3.0, 4.0].map(|health| rat(health, test.cx()));
    test.step();
    let mut seen = Vec::new();
    let visit_all = |cx: &Context| {
        cx.query(|owner: AnyHandle, health: &mut Health| {
            seen.push(health.0);
            cx.remove_component(owner);
            cx.remove_component(rats[1]);
            cx.set_enabled(rats[2], false);
            rat(9.0, cx);
            health.0 = 0.0;
        });
    };
    test.cx().call_as_hook(visit_all).unwrap();
    assert_eq!(seen, [1.0, 4.0]);
    seen.clear();
    test.cx().query_with_disabled(|health: &Health| seen.push(health.0));
    assert_eq!(seen, [3.0, 9.0, 9.0]);
}

#[test]
fn a_part_that_is_removed_or_replaced_while_it_is_lent_stays_alive_until_then() {
    let mut test = blind(Yard);
    let alive = std::sync::Arc::new(());
    let owner = rat(1.0, test.cx());
    let cx = test.cx();
    cx.add_part(owner, (alive.clone(), 1));
    cx.query(|part: &mut (std::sync::Arc<()>, i32)| {
        cx.add_part(owner, (alive.clone(), 2));
        assert_eq!(cx.part::<(std::sync::Arc<()>, i32)>(owner).unwrap().1, 2);
        cx.remove_component(owner);
        assert_eq!(part.1, 1);
    });
    test.step();
    assert_eq!(std::sync::Arc::strong_count(&alive), 1);
}

#[test]
fn a_start_that_queries_waits_for_its_adder() {
    #[component(game = Yard)]
    struct Census(usize);

    #[hooks]
    impl Census {
        fn initialize(&mut self, cx: &Context) {
            cx.query(|_: &Health| self.0 += 1);
        }
    }

    let test = try_acting(|_, cx| _ = cx.add_component(Census(0))).unwrap();
    assert_eq!(test.component::<Census>().0, 3);
}

#[test]
fn a_service_is_refused_as_a_part() {
    let asked = try_acting(|_, cx| cx.query(|_: &Health, _: &GameTime| {})).err().unwrap();
    assert_mentions(asked, &["`Actor::update`", "`GameTime`, which is no part", "the hook around the query"]);
    let asked = try_acting(|_, cx| cx.query(|_: &mut Health, _: &Keyboard| {})).err().unwrap();
    assert_mentions(asked, &["`Keyboard`, which is no part"]);
    let add = |own, cx: &Context| _ = cx.add_part(own, cx.get_service::<Random>().unwrap().clone());
    assert_mentions(try_acting(add).err().unwrap(), &["`Random` is a service", "wrap it"]);
}

#[test]
fn a_field_may_have_the_type_of_a_service_before_any_component_has_it() {
    #[component(game = Casino)]
    struct Die(#[part] Random);

    #[game]
    struct Casino;

    let mut test = blind(Casino);
    let mut visits = 0;
    test.cx().query(|_: &Random| visits += 1);
    let random = test.service::<Random>().clone();
    test.cx().add_component(Die(random));
    test.step().cx().query(|_: &Random| visits += 1);
    assert_eq!(visits, 1);
}

#[test]
fn a_shared_added_part_is_refused_by_a_snapshot() {
    let mut test = blind(Yard);
    let owner = rat(1.0, test.cx());
    test.cx().add_part(owner, std::rc::Rc::new(std::cell::Cell::new(1)));
    assert_mentions(test.try_snapshot().err().unwrap(), &["the added part `Rc<Cell<i32>>`", "own the value"]);
}

#[test]
fn a_stored_component_has_its_parts_whichever_attribute_comes_first() {
    #[component(game = Store)]
    #[stored]
    struct ComponentFirst(#[part] u8);

    #[stored]
    #[component(game = Store)]
    struct StoredFirst(#[part] u8);

    #[game]
    struct Store;

    let test = blind(Store);
    test.cx().add_component(ComponentFirst(1));
    test.cx().add_component(StoredFirst(2));
    let mut sum = 0;
    test.cx().query(|part: &u8| sum += part);
    assert_eq!(sum, 3);
}
