use crate::support::*;

#[game]
struct Ordered;

macro_rules! startups {
    ($game:ident: $($name:ident($($option:tt)*))*) => {$(
        #[startup(game = $game, $($option)*)]
        #[derive(Default)]
        struct $name;

        #[hooks]
        impl $name {
            fn initialize(&self) {
                note(stringify!($name));
            }
        }
    )*};
}

startups!(Ordered: D() C(before = B) B() A(after = [D, Absent]) Z(order = -1));

#[game]
struct Tangled;

startups!(Tangled: Absent(before = Paper) Paper(before = Scissors) Scissors(before = Stone) Stone(before = Paper));

#[test]
fn services_go_by_name_unless_before_after_or_order_say_otherwise() {
    start(Ordered);
    assert_eq!(notes(), "Z, D, A, C, B");
}

#[test]
fn a_cycle_is_reported_with_names_files_and_lines() {
    let error = start_error(Tangled).to_string();
    assert_mentions(&error, &["`Paper` (", "discovery.rs:", "comes before `Scissors`", "comes before `Stone`"]);
    assert!(!error.contains("Absent"));
}

#[test]
fn a_game_whose_registrations_did_not_arrive_says_so() {
    struct Lost<const LINKED: bool>;

    // What `#[game]` writes, without the entry that a linker may drop.
    impl<const LINKED: bool> Game for Lost<LINKED> {
        fn options() -> Options {
            Options::new().__package(None, None, LINKED, &[])
        }
    }

    assert_mentions(start_error(Lost::<true>), &["the linker has left out"]);
    let unlinked = setup(Empty).options(Options::new().__package(None, None, false, &[])).try_start().err().unwrap();
    assert_mentions(unlinked, &["#[game(plugins = [...])]"]);
}

#[engine::registry]
static MOTTOS: [u8];

engine::register!(MOTTOS, name = "second", value = 2);
engine::register!(MOTTOS, name = "first", value = 1, game = Ordered);

#[test]
fn a_registry_is_read_in_a_stable_order_for_one_game_and_can_be_listed() {
    let values = |cx: &Context| Vec::from_iter(cx.registrations(&MOTTOS).iter().map(|motto| *motto.value()));
    assert_eq!([start(Ordered).call(values), start(Empty).call(values)], [vec![1, 2], vec![2]]);
    let mut found = start(Ordered).cx().discovered();
    found.retain(|found| found.file.ends_with("discovery.rs") && found.crate_name == "suite");
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.name)), ["Z", "D", "A", "C", "B", "first", "second"]);
    assert!(include_str!("discovery.rs").lines().nth(found[6].line as usize - 1).unwrap().contains("value = 2"));
}

#[test]
fn leaving_out_a_plugin_that_is_not_there_is_an_error() {
    let error = setup(Empty).options(small().without_plugin("sweet")).try_start().err().unwrap();
    assert_mentions(error, &["no plugin `sweet`", "\"suite\""]);
}

#[game]
struct Clashing;

#[engine::registry(unique)]
static TITLES: [u8];

engine::register!(TITLES, name = "same", value = 1, game = Clashing);
engine::register!(TITLES, name = "same", value = 2, game = Clashing);
const CLASH_ENDS_AT: u32 = line!() - 1;

#[test]
fn two_entries_of_one_name_are_reported_with_both_places() {
    let [one, other] = [CLASH_ENDS_AT - 1, CLASH_ENDS_AT].map(|line| format!("discovery.rs:{line} in `suite`"));
    assert_mentions(start_error(Clashing), &["TITLES has `same` twice", &one, &other]);
    assert_mentions(Clashing.run_with(Options::new().list(true)).unwrap_err(), &[&one, &other]);
}

/// A game's own services sort among these by their module, so a change here would change how released games play.
#[test]
fn the_built_in_services_keep_their_order() {
    let found = start(Empty).cx().discovered();
    let built_in =
        found.iter().filter(|it| it.registry == "service" && it.crate_name == "engine" && it.name != "Links");
    assert_eq!(
        Vec::from_iter(built_in.map(|it| it.name)).join(" "),
        "SceneTypes Content MenuInput ScreenEffects Scripts Audio Crowd GamepadDevices Layers Listener Physics PhysicsStepper \
         Random RowKeeper SharedDesk Soundtrack Storage TouchPadState UiDevices Ui SceneChanger Scenes Inspector ImGui Preferences TouchPad Translations"
    );
}
