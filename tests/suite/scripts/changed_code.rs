//! A file that was saved in the middle of a script, loaded by versions of the game in which that has been edited.

use super::*;
use crate::snapshots::{load, saved};

/// Each version is a module, with a game of the same ID.
macro_rules! versions {
    ($($version:ident { $($script:tt)* })*) => {$(
        mod $version {
            use super::*;

            #[game(id = "edited")]
            pub struct Edited;

            #[hooks]
            impl Edited {
                $($script)*
            }
        }
    )*};
}

versions! {
    original {
        #[script]
        pub async fn act(&self, count: u32) {
            let doubled = 2 * count;
            note("a");
            steps(10).await;
            note("b");
            steps(10).await;
            note(doubled);
            steps(10).await;
            note("d");
        }
    }
    edited_after {
        #[script]
        async fn act(&self, count: u32) {
            let doubled = 2 * count;
            note("a");
            steps(10).await;
            note("b");
            steps(10).await;
            wait(0.1).await;
            note(doubled + 1);
        }
    }
    edited_before {
        #[script]
        async fn act(&self, count: u32) {
            steps(10).await;
            let doubled = count + count;
            steps(10).await;
            note("new");
            steps(10).await;
            note(doubled);
            steps(10).await;
            note("d");
        }
    }
    tuned {
        #[script]
        #[was("act")]
        async fn perform(&self, count: u32) {
            let doubled = 3 * count;
            note("a");
            steps(5).await;
            note("b");
            steps(6).await;
            note(doubled);
            steps(7).await;
            note("d");
        }
    }
    edited_all_over {
        #[script]
        async fn act(&self, count: u32) {
            note("again");
            steps(10).await;
            note("x");
            steps(10).await;
            note(count);
        }
    }
    with_another_type {
        #[script]
        async fn act(&self, count: u32) {
            let doubled = format!("twice {count}");
            note("a");
            steps(10).await;
            note("b");
            steps(10).await;
            note(doubled);
            steps(10).await;
            note("d");
        }
    }
}

fn file() -> String {
    let mut test = setup(original::Edited).without_drawing().start();
    test.cx().start(original::Edited::act(21));
    let file = saved(test.steps(15));
    assert_eq!(notes(), "a, b");
    file
}

/// What a version does from a file on. In a real update, the module would have kept its name.
fn rest<G: Game>(game: G, file: &str) -> String {
    let module = std::any::type_name::<G>().rsplit("::").nth(1).unwrap();
    let mut test = setup(game).without_drawing().start();
    load(&mut test, file.replace("::original::", &format!("::{module}::")));
    test.steps(100);
    notes()
}

#[test]
fn it_goes_on_from_the_same_wait_where_that_is_certain() {
    assert_eq!(rest(original::Edited, &file()), "42, d");
    assert_eq!(rest(edited_after::Edited, &file()), "43");
    assert_eq!(rest(edited_before::Edited, &file()), "42, d");
    assert_eq!(rest(tuned::Edited, &file()), "42, d");
}

#[test]
fn otherwise_it_starts_again_with_its_arguments_and_says_why() {
    assert_mentions(
        rest(edited_all_over::Edited, &file()),
        &["WARN", "`Edited::act` starts again", "changed too much", "again, x, 21"],
    );
    assert_mentions(rest(with_another_type::Edited, &file()), &["starts again", "`doubled`", "a, b, twice 21, d"]);
}

#[test]
fn a_script_that_is_gone_is_reported() {
    let outcome = rest(original::Edited, &file().replace("\"act\"", "\"encore\""));
    assert_mentions(&outcome, &["`Edited::encore` has stopped", "#[was(\"encore\")]"]);
    assert!(!outcome.contains("42"));
}

#[test]
fn scripts_of_format_1_open_whole() {
    let file = std::fs::read_to_string(fixture("scripts-1.snapshot")).unwrap();
    assert_eq!(rest(original::Edited, &file), "42, d");
    assert_eq!(rest(edited_after::Edited, &file), "43");
    assert_eq!(rest(edited_before::Edited, &file), "42, d");
    assert_eq!(rest(tuned::Edited, &file), "42, d");
}
