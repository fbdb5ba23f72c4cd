//! Parts, queries, `send`, the notices, spatial queries and phases.

mod files;
mod mail;
mod model;
mod phases;
mod queries;

use crate::support::*;
use engine::scene::Transform;

#[stored]
#[derive(Clone, Debug, PartialEq)]
struct Health(f32);

#[stored]
#[derive(Clone, Debug, PartialEq)]
struct Burning(f32);

struct Died;

#[component(game = Yard)]
struct Rat {
    #[part]
    health: Health,
}

#[hooks]
impl Rat {
    #[event]
    fn die(&self, _: &Died, this: &This) {
        this.remove();
    }
}

#[component(game = Yard)]
struct Barrel {
    #[transform]
    at: Transform,
    #[part]
    health: Health,
}

#[startup(game = Yard)]
#[derive(Default)]
struct Fire;

#[hooks]
impl Fire {
    fn update(&self, cx: &Context) {
        cx.query(|owner: AnyHandle, health: &mut Health, burning: &Burning| {
            health.0 -= burning.0;
            if health.0 <= 0.0 {
                cx.send(owner, Died);
            }
        });
    }
}

#[game]
struct Yard;

fn blind<G: Game>(game: G) -> TestGame<G> {
    setup(game).without_drawing().start()
}

fn rat(health: f32, cx: &Context) -> AnyHandle {
    cx.add_component(Rat { health: Health(health) }).into()
}

fn barrel(x: f32, cx: &Context) -> AnyHandle {
    cx.add_component(Barrel { at: Transform::at(vec2(x, 0.0)), health: Health(10.0) }).into()
}

#[test]
fn a_plugin_burns_types_that_it_does_not_know_and_a_restore_undoes_that() {
    let mut test = blind(Yard);
    let cx = test.cx();
    let rats = [3.0, 3.0].map(|health| rat(health, cx));
    let barrel = barrel(0.0, cx);
    cx.add_part(rats[0], Burning(1.0));
    cx.add_part(barrel, Burning(1.0));
    let start = test.snapshot();

    test.steps(3);
    assert_eq!(rats.map(|rat| test.cx().has_component(rat)), [false, true]);
    assert_eq!(test.step().cx().part::<Health>(barrel).unwrap().0, 6.0);
    test.restore(&start);
    assert_eq!(test.step().cx().part::<Health>(rats[0]).unwrap().0, 2.0);
    test.assert_rewinds(5);
}

#[test]
fn what_can_only_be_a_field_is_neither_added_nor_removed() {
    let error_of = |misuse: fn(AnyHandle, &Context) -> bool| {
        let mut test = blind(Yard);
        assert!(!misuse(rat(1.0, test.cx()), test.cx()));
        test.try_steps(1).unwrap_err()
    };
    assert_mentions(error_of(|rat, cx| cx.add_part(rat, Transform::default())), &["`Transform`", "marked field"]);
    let body =
        |rat, cx: &Context| cx.add_part(rat, engine::physics::Body::dynamic(engine::physics::Shape::circle(1.0)));
    assert_mentions(error_of(body), &["`Body`", "marked field"]);
    assert_mentions(error_of(|rat, cx| cx.remove_part::<Health>(rat)), &["`Health` is a field of `Rat`"]);
}

#[test]
fn two_parts_of_one_type_under_an_alias_are_an_error() {
    type Armour = Health;
    #[component(game = Yard)]
    struct Knight(#[part] Health, #[part] Armour);

    let mut test = blind(Yard);
    test.cx().add_component(Knight(Health(1.0), Health(2.0)));
    assert_mentions(test.try_steps(1).unwrap_err(), &["`Knight` has two parts `Health`"]);
}

#[test]
fn a_part_behind_a_box_is_the_box() {
    #[component(game = Yard)]
    struct Crate(#[part] Box<Health>);

    let test = blind(Yard);
    let handle = test.cx().add_component(Crate(Box::new(Health(4.0))));
    assert!(!test.cx().has_part::<Health>(handle));
    assert_eq!(test.cx().part::<Box<Health>>(handle).unwrap().0, 4.0);
}

#[test]
fn typed_handles_sort_as_they_were_added() {
    let test = blind(Yard);
    let first = rat(1.0, test.cx());
    let second = rat(1.0, test.cx());
    test.cx().remove_component(first);
    let third = rat(1.0, test.cx());
    assert!([first, second, third].map(AnyHandle::cast::<Rat>).is_sorted());
}
