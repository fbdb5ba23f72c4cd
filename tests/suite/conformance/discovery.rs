use crate::support::*;
use std::process::Command;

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

/// Builds and runs the game in tests/discovery. The stack is left unoptimised, which keeps that quick.
fn discovered(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--locked", "--package", "discovery-game", "--target-dir"])
        .arg(concat!(env!("CARGO_TARGET_TMPDIR"), "/discovery"))
        .args(["--config", r#"profile.release.package."*".opt-level=0"#])
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace('\n', " ")
}

#[test]
fn crates_that_no_code_names_are_found_in_every_profile() {
    let fat_lto = ["--release", "--config", "profile.release.lto='fat'"];
    for profile in [&[][..], &["--release"], &fat_lto] {
        assert_eq!(discovered(profile), "library plain renamed binary component ", "{profile:?}");
    }
    assert_eq!(discovered(&["--features", "optional"]), "library optional plain renamed binary component ");
}
