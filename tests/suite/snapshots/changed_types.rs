//! One game in two versions.

use super::*;

mod old {
    use crate::support::*;

    #[game(id = "changing")]
    pub struct Old {
        pub level: u32,
        pub friend: AnyHandle,
    }

    #[stored]
    #[derive(Clone)]
    pub struct Body {
        pub speed: f32,
        pub mass: f32,
    }

    #[component(game = Old, draw_order = 1)]
    pub struct Boulder {
        pub body: Body,
        pub size: u8,
        pub colour: u32,
    }

    #[component(game = Old)]
    pub struct Hero(pub u32);

    #[component(game = Old)]
    pub struct Cart;

    #[component(game = Old)]
    pub enum Door {
        Ajar { angle: f32 },
    }

    #[component(game = Old, auto)]
    #[derive(Default)]
    pub struct Hint;

    #[service(game = Old)]
    #[derive(Default)]
    pub struct Purse {
        pub coins: u32,
    }
}

mod new {
    use crate::support::*;

    #[stored]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Title(pub String);

    #[game(id = "changing")]
    pub struct New {
        pub friend: AnyHandle,
        pub title: Title,
        pub level: u32,
    }

    #[stored]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Body {
        pub drag: f32,
        #[was("speed")]
        pub pace: f32,
    }

    #[component(game = New, draw_order = 2)]
    #[was("Boulder")]
    #[derive(Debug, PartialEq)]
    pub struct Rock {
        pub cracks: Vec<u8>,
        #[was("colour")]
        pub color: u32,
        pub body: Body,
    }

    #[component(game = New)]
    #[derive(Debug, PartialEq)]
    pub struct Hero(pub u32, pub u32);

    #[hooks]
    impl Hero {
        fn new() -> Self {
            Self(0, 3)
        }
    }

    #[component(game = New)]
    #[derive(Debug, PartialEq)]
    pub enum Door {
        #[was("Ajar")]
        Open { creaks: bool, angle: f32 },
    }

    #[component(game = New, auto)]
    #[derive(Default)]
    pub struct Hint;

    #[component(game = New, auto)]
    #[derive(Default)]
    pub struct Map;

    #[service(game = New)]
    #[was("Purse")]
    pub struct Wallet {
        pub limit: u32,
        pub coins: u32,
    }

    impl Default for Wallet {
        fn default() -> Self {
            Self { limit: 99, coins: 0 }
        }
    }

    #[startup(game = New)]
    #[derive(Default)]
    pub struct Weather(pub u32);

    #[hooks]
    impl Weather {
        fn update(&mut self) {
            self.0 += 1;
        }
    }
}

fn old_file() -> String {
    let mut test = blind(old::Old { level: 4, friend: AnyHandle::default() });
    let cx = test.cx();
    let boulder = cx.add_component(old::Boulder { body: old::Body { speed: 2.0, mass: 1.0 }, size: 1, colour: 7 });
    let cart = cx.add_child(boulder, old::Cart);
    test.game_mut().friend = cx.add_child(cart, old::Hero(5)).into();
    cx.set_visible(cart, false);
    cx.set_default_parent(Some(cx.add_group()));
    cx.add_component(old::Door::Ajar { angle: 0.5 });
    cx.remove_components::<old::Hint>();
    test.service_mut::<old::Purse>().coins = 12;
    saved(&mut test)
}

fn start_new() -> TestGame<new::New> {
    blind(new::New { friend: AnyHandle::default(), title: new::Title("fresh".into()), level: 0 })
}

#[test]
fn a_file_loads_after_types_have_moved_been_renamed_and_gained_lost_or_reordered_fields() {
    use new::*;
    let mut test = start_new();
    load(test.steps(5), old_file());
    let (cx, game) = (test.cx(), test.game());
    assert_eq!((game.level, &*game.title.0), (4, "fresh"));
    assert_eq!(*test.component::<Rock>(), Rock { cracks: vec![], color: 7, body: Body { drag: 0.0, pace: 2.0 } });
    assert_eq!(*cx.get(game.friend.cast::<Hero>()).unwrap(), Hero(5, 3));
    assert_eq!(*test.component::<Door>(), Door::Open { creaks: false, angle: 0.5 });
    assert_eq!((test.service::<Wallet>().coins, test.service::<Wallet>().limit), (12, 99));
    let rock = cx.handles::<Rock>().next().unwrap();
    assert_eq!((cx.parent(game.friend), cx.draw_order(rock)), (Some(rock.into()), Some(2)));
    assert_eq!((cx.handles::<Hint>().count(), cx.handles::<Map>().count()), (0, 1), "only a new `auto` type is added");
    assert!(cx.is_visible(game.friend) && cx.handles::<Map>().all(|map| cx.parent(map).is_none()));
    assert_mentions(notes(), &["no longer has `Cart`", "`Rock` no longer has `size`", "does not use: [\"Body.mass\"]"]);
    drop(game);
    assert_eq!(test.steps(2).service::<Weather>().0, 2);
}

#[test]
fn a_variant_that_is_gone_or_a_field_of_another_type_is_an_error_with_its_name() {
    for (from, to, cause) in
        [("Ajar", "Shut", r#"#[was("Shut")]"#), (r#""coins":12"#, r#""coins":-1"#, "`Wallet::coins`")]
    {
        let mut test = start_new();
        load(&mut test, old_file().replace(from, to));
        assert_mentions(outcome(&mut test).unwrap_err(), &[cause]);
        assert_eq!((test.game().level, test.cx().handles::<new::Hint>().count()), (0, 1));
    }
}
