//! A game that its `new` hook builds.

use crate::support::*;

#[service(game = Built)]
#[derive(Default)]
struct Ledger(Vec<&'static str>);

#[hooks]
impl Ledger {
    fn initialize(&mut self) {
        self.0.push("initialize");
    }

    fn attach(&mut self, game: &Built) {
        self.0.push(if game.is_new { "attach" } else { "attach to a given game" });
    }
}

#[game]
struct Built {
    is_new: bool,
    steps: u32,
}

#[hooks]
impl Built {
    fn configure(services: &mut Services) {
        services.add(Ledger(vec!["configure"]));
    }

    fn new(ledger: &mut Ledger) -> Self {
        ledger.0.push("new");
        Self { is_new: true, steps: 0 }
    }

    fn initialize(&self, ledger: &mut Ledger) {
        ledger.0.push("the game's initialize");
    }

    fn update(&mut self) {
        self.steps += 1;
    }
}

#[test]
fn it_is_built_once_between_the_services_two_hooks_and_then_plays_as_any() {
    let mut test = TestGame::setup(Built::unbuilt()).without_drawing().start();
    assert_eq!(test.service::<Ledger>().0, ["configure", "initialize", "new", "attach", "the game's initialize"]);
    assert_eq!(test.steps(3).game().steps, 3);
    test.assert_rewinds(3);
    engine::testing::Monkey::new(Built::unbuilt).without_drawing().run(300);
    Built::unbuilt().run_with(small().offscreen(true).frames(2)).unwrap();

    let given = start(Built { is_new: false, steps: 0 });
    assert!(given.service::<Ledger>().0.contains(&"attach to a given game"));
}

#[test]
fn what_keeps_it_from_being_built_is_named() {
    #[game]
    struct Failing(Texture);

    #[hooks]
    impl Failing {
        fn new(content: &Content) -> engine::Result<Self> {
            content.load("missing.png").map(Self)
        }
    }

    #[game]
    #[derive(Default)]
    struct Early;

    #[hooks]
    impl Early {
        fn configure(&mut self, _: &mut Services) {}
    }

    assert_mentions(TestGame::setup(Failing::unbuilt()).try_start().unwrap_err(), &["Failing::new", "missing.png"]);
    assert_mentions(TestGame::setup(Early::unbuilt()).try_start().unwrap_err(), &["Early::configure", "no `self`"]);
    assert_mentions(TestGame::setup(Empty::unbuilt()).try_start().unwrap_err(), &["`Empty`", "`new` hook"]);
}
