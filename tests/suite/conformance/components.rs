use crate::support::*;

type Deed = Box<dyn FnMut(&Context, &This)>;

/// Notes its hooks, and does a deed in its next `update`.
#[component]
struct Actor<const TYPE: u8 = 0> {
    name: &'static str,
    deed: Option<Deed>,
}

#[hooks]
impl<const TYPE: u8> Actor<TYPE> {
    fn update(&mut self, cx: &Context, this: &This) {
        note(self.name);
        if let Some(mut deed) = self.deed.take() {
            deed(cx, this);
        }
    }

    fn draw(&self) {
        note(self.name.to_uppercase());
    }

    fn removed(&self) {
        note(format_args!("{} removed", self.name));
    }

    fn unload_content(&self) {
        note(format_args!("{} unloaded", self.name));
    }
}

fn actor(name: &'static str) -> Actor {
    Actor { name, deed: None }
}

fn doing(name: &'static str, deed: impl FnMut(&Context, &This) + 'static) -> Actor {
    Actor { name, deed: Some(Box::new(deed)) }
}

fn step(test: &mut TestGame<Empty>) -> String {
    test.step();
    notes()
}

#[component(update_order = -1, draw_order = 5)]
struct Early;

#[hooks]
impl Early {
    fn update(&self) {
        note("early");
    }

    fn draw(&self) {
        note("EARLY");
    }
}

#[test]
fn components_update_type_by_type_and_draw_by_draw_order() {
    let mut test = start(Empty);
    let a = test.cx().add_component(actor("a"));
    test.cx().add_component(Early);
    test.cx().add_component(Actor::<1> { name: "x", deed: None });
    let b = test.cx().add_component(actor("b"));
    assert_eq!(step(&mut test), "early, a, b, x, A, X, B, EARLY");
    test.cx().set_draw_order(a, 5);
    test.cx().set_draw_order(b, -1);
    assert_eq!(step(&mut test), "early, a, b, x, B, X, A, EARLY");
    test.cx().set_visible(a, false);
    test.cx().set_enabled(b, false);
    assert_eq!(step(&mut test), "early, a, x, B, X, EARLY");
}

#[test]
fn a_component_can_hide_disable_and_reorder_itself() {
    let mut test = start(Empty);
    test.cx().add_component(doing("a", |_, this| this.set_draw_order(1)));
    test.cx().add_component(doing("b", |_, this| this.set_enabled(false)));
    test.cx().add_component(doing("c", |_, this| this.set_visible(false)));
    assert_eq!([step(&mut test), step(&mut test)], ["a, b, c, B, A", "a, c, B, A"]);
}

#[test]
fn one_added_during_a_step_is_found_at_once_and_updated_in_the_next() {
    let mut test = start(Empty);
    test.cx().add_component(doing("a", |cx, _| {
        let b = cx.add_component(actor("b"));
        cx.add_component(Early);
        note(cx.get(b).is_some());
    }));
    assert_eq!([step(&mut test), step(&mut test)], ["a, true, A, B, EARLY", "early, a, b, A, B, EARLY"]);
}

#[test]
fn removal_takes_effect_at_once_and_skips_nobody() {
    let mut test = start(Empty);
    let a = test.cx().add_component(actor("a"));
    test.cx().add_component(doing("b", move |cx, this| {
        let c = cx.handles::<Actor>().nth(2).unwrap();
        assert!(cx.remove_component(a) && cx.remove_component(c) && cx.remove_component(this.handle()));
        note("b goes on");
    }));
    test.cx().add_component(actor("c"));
    test.cx().add_component(doing("d", |_, this| this.remove()));
    test.cx().add_component(actor("e"));
    assert_eq!(step(&mut test), "a, b, a removed, c removed, b goes on, b removed, d, d removed, e, E");
    let newcomer = test.cx().add_component(actor("f"));
    assert!(test.cx().get(a).is_none() && !test.cx().remove_component(a) && test.cx().has_component(newcomer));
    assert!(test.cx().get(Handle::<Actor>::default()).is_none());
    test.finish().unwrap();
    assert_eq!(notes(), "e unloaded, f unloaded");
}

#[test]
fn look_ups_and_walks_pass_over_what_is_in_use() {
    let mut test = setup(Empty).without_drawing().start();
    test.cx().add_component(doing("a", |cx, this| {
        assert!(cx.get(this.handle().cast::<Actor>()).is_none());
        let shared = cx.get_component::<Actor>().unwrap();
        let changing = cx.get_component_mut::<Actor>().unwrap();
        note(format_args!(
            "{} {} {:?}",
            shared.name,
            changing.name,
            Vec::from_iter(cx.components::<Actor>().map(|it| it.name))
        ));
    }));
    ["b", "c", "d"].into_iter().for_each(|name| _ = test.cx().add_component(actor(name)));
    assert_eq!(step(&mut test), r#"a, b c ["b", "d"], b, c, d"#);
}

#[test]
fn a_walk_can_add_and_remove() {
    let mut test = start(Empty);
    ["a", "b"].into_iter().for_each(|name| _ = test.cx().add_component(actor(name)));
    test.call(|cx: &Context| {
        cx.for_each(|_: &Actor, handle| {
            cx.remove_component(handle);
            cx.add_component(actor("new"));
        });
    });
    assert_eq!(step(&mut test), "a removed, b removed, new, new, NEW, NEW");
}

#[service]
#[derive(Default)]
struct Purse(u32);

#[component]
struct Buyer {
    fails: bool,
}

#[hooks]
impl Buyer {
    fn initialize(&self, purse: &mut Purse, cx: &Context, this: &This) {
        purse.0 += 1;
        note(format_args!("initialize, attached {}", cx.has_component(this.handle())));
    }

    fn load_content(&self) -> Result<(), &'static str> {
        note("load");
        if self.fails { Err("sold out") } else { Ok(()) }
    }

    fn unload_content(&self) {
        note("unload");
    }
}

#[test]
fn a_component_starts_before_add_returns_or_once_the_caller_lets_go_of_what_it_needs() {
    let mut test = start(Empty);
    test.call(|cx: &Context| note(cx.has_component(cx.add_component(Buyer { fails: false }))));
    assert_eq!(notes(), "initialize, attached false, load, true");
    let late = test.call(|cx: &Context, _: &Purse| {
        let handle = cx.add_component(Buyer { fails: false });
        note(format_args!("{} found", cx.components::<Buyer>().count()));
        handle
    });
    assert_eq!(notes(), "1 found, initialize, attached false, load");
    assert!(test.cx().has_component(late));
}

#[component]
struct Seller;

#[hooks]
impl Seller {
    fn update(&self, purse: &mut Purse, cx: &Context) {
        note(format_args!("sells with {}", purse.0));
        cx.add_component(Buyer { fails: false });
    }
}

#[test]
fn a_start_that_had_to_wait_runs_before_the_next_component_of_the_same_type() {
    let mut test = start(Empty);
    (0..2).for_each(|_| _ = test.cx().add_component(Seller));
    assert_eq!(
        step(&mut test),
        "sells with 0, initialize, attached false, load, sells with 1, initialize, attached false, load"
    );
}

#[test]
fn a_component_that_fails_to_start_is_never_attached_and_ends_the_game() {
    let mut test = start(Empty);
    assert!(!test.cx().has_component(test.cx().add_component(Buyer { fails: true })));
    assert_eq!(test.try_steps(1).unwrap_err().to_string(), "in `Buyer::load_content`: sold out");
    assert_eq!(notes(), "initialize, attached false, load");
}

#[component]
struct Numbered<const TYPE: u8>(u32);

#[hooks]
impl<const TYPE: u8> Numbered<TYPE> {
    fn draw(&self) {
        note(self.0);
    }
}

#[test]
fn any_mix_of_adding_removing_and_reordering_draws_as_a_sorted_list_would() {
    let mut test = start(Empty);
    let (random, mut model) = (Random::with_seed(3), Vec::<(i32, u32, AnyHandle)>::new());
    for number in 0..3000 {
        let (cx, chosen) = (test.cx(), random.range(0..model.len()));
        match random.range(0..10) {
            0..2 => model.push((0, number, cx.add_component(Numbered::<0>(number)).into())),
            2..4 => model.push((0, number, cx.add_component(Numbered::<1>(number)).into())),
            _ if model.is_empty() => {}
            4..7 => assert!(cx.remove_component(model.remove(chosen).2)),
            7..9 => {
                model[chosen].0 = random.range(-2..3);
                cx.set_draw_order(model[chosen].2, model[chosen].0);
            }
            _ => {
                model.sort();
                assert_eq!(step(&mut test), Vec::from_iter(model.iter().map(|item| item.1.to_string())).join(", "));
            }
        }
    }
}
