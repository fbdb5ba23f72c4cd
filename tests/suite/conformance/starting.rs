//! What has not finished starting gets no hook in which it could save.

use crate::support::*;
use std::cell::Cell;

#[derive(Clone, Copy, Debug)]
enum Ending {
    Error,
    Panic,
    Exit,
}

const ENDINGS: [Ending; 3] = [Ending::Error, Ending::Panic, Ending::Exit];

thread_local! {
    /// The hook in which the game ends, and how.
    static END_IN: Cell<(&'static str, Ending)> = const { Cell::new(("", Ending::Exit)) };
}

fn reach(hook: &str, cx: &Context) -> engine::Result {
    match END_IN.get() {
        (wanted, _) if wanted != hook => {}
        (_, Ending::Error) => return Err(engine::Error::msg("an asset is missing")),
        (_, Ending::Panic) => panic!("an asset is missing"),
        (_, Ending::Exit) => cx.exit(),
    }
    Ok(())
}

#[stored]
#[derive(Clone, Copy, Default)]
struct Best(u32);

/// It loads last, and both it and its `Scribe` save.
#[game]
#[derive(Default)]
struct Arcade(Best);

#[hooks]
impl Arcade {
    fn initialize(&self, cx: &Context) -> engine::Result {
        cx.add_component(Scribe);
        reach("Arcade::initialize", cx)
    }

    fn load_content(&self, cx: &Context) -> engine::Result {
        reach("Arcade::load_content", cx)
    }

    fn unload_content(&self, storage: &Storage) -> engine::Result {
        note("saved");
        storage.save("best", &self.0)
    }
}

#[component]
struct Scribe;

#[hooks]
impl Scribe {
    fn unload_content(&self, game: &Arcade, storage: &Storage) -> engine::Result {
        storage.save("best", &game.0)
    }
}

#[startup(game = Arcade)]
#[derive(Default)]
struct Art;

#[hooks]
impl Art {
    fn initialize(&self, cx: &Context) -> engine::Result {
        reach("Art::initialize", cx)
    }

    fn attach(&self, cx: &Context) -> engine::Result {
        reach("Art::attach", cx)
    }
}

#[component(auto, game = Arcade)]
struct Loader;

#[hooks]
impl Loader {
    fn new(cx: &Context) -> engine::Result<Self> {
        reach("Loader::new", cx).map(|()| Self)
    }

    fn initialize(&self, game: &mut Arcade, storage: &Storage, cx: &Context) -> engine::Result {
        reach("Loader::initialize", cx)?;
        if !cx.is_exiting() {
            game.0 = storage.load_or_default("best");
        }
        Ok(())
    }
}

#[test]
fn a_game_that_ends_anywhere_in_its_start_up_leaves_its_save_alone() {
    let saves = tempdir().unwrap();
    let options = || small().data_folder(saves.path());
    let play = || setup(Arcade::default()).options(options()).without_drawing().try_start();
    play().unwrap().game_mut().0 = Best(4242);
    assert_eq!(notes(), "saved");
    let hooks = [
        "Art::initialize",
        "Art::attach",
        "Arcade::initialize",
        "Arcade::load_content",
        "Loader::new",
        "Loader::initialize",
    ];
    for hook in hooks {
        for ending in ENDINGS {
            END_IN.set((hook, ending));
            let succeeds = matches!(ending, Ending::Exit);
            assert_eq!(play().is_ok(), succeeds, "{hook} {ending:?}");
            assert_eq!(Arcade::default().run_with(options().offscreen(true).frames(1)).is_ok(), succeeds);
            assert_eq!(notes(), "", "{hook} {ending:?}");
        }
    }
    END_IN.set(("", Ending::Exit));
    assert_eq!(play().unwrap().game().0.0, 4242);
}

#[component]
struct Level;

#[hooks]
impl Level {
    fn initialize(&self, cx: &Context) -> engine::Result {
        cx.add_component(Hero("new hero"));
        reach("Level::initialize", cx)
    }

    fn load_content(&self, cx: &Context) -> engine::Result {
        reach("Level::load_content", cx)
    }

    fn removed(&self) {
        note("level removed");
    }

    fn unload_content(&self) {
        note("level unloaded");
    }
}

#[component]
struct Hero(&'static str);

#[hooks]
impl Hero {
    fn unload_content(&self) {
        note(format_args!("{} unloaded", self.0));
    }
}

#[test]
fn a_component_that_ends_the_game_as_it_starts_is_not_unloaded_and_neither_is_what_it_added() {
    for hook in ["Level::initialize", "Level::load_content"] {
        for ending in ENDINGS {
            END_IN.set((hook, ending));
            let test = setup(Empty).without_drawing().start();
            test.cx().add_component(Hero("old hero"));
            test.cx().add_component(Level);
            assert_eq!(test.finish().is_ok(), matches!(ending, Ending::Exit));
            assert_eq!(notes(), "old hero unloaded", "{hook} {ending:?}");
        }
    }
}

#[game]
struct Staged;

#[hooks]
impl Staged {
    fn initialize(&self, scenes: &Scenes) {
        scenes.push(Level);
    }

    fn unload_content(&self) {
        note("game unloaded");
    }
}

#[test]
fn the_first_scene_is_part_of_the_start_up() {
    // A frame of no length draws before any step has run.
    for first_frame in [Duration::ZERO, ms(20)] {
        for ending in ENDINGS {
            END_IN.set(("Level::load_content", ending));
            let mut test = start(Staged);
            drop(test.try_frame(first_frame));
            assert!(test.has_ended());
            assert_eq!(notes(), "", "{ending:?}");
        }
        END_IN.set(("", Ending::Exit));
        assert!(start(Staged).close_window().frame(first_frame).has_ended());
        assert_eq!(notes(), "");
        start(Staged).frame(first_frame);
        assert_eq!(notes(), "level unloaded, new hero unloaded, game unloaded");
    }
}

/// It removes itself in the hook that it names.
#[component]
struct Mayfly(&'static str);

#[hooks]
impl Mayfly {
    fn initialize(&self, this: &This) {
        if self.0 == "initialize" {
            this.remove();
        }
    }

    fn load_content(&self, this: &This) {
        note("loaded");
        this.remove();
    }

    fn removed(&self) {
        note("removed");
    }
}

#[test]
fn a_component_gets_removed_only_if_all_its_start_up_hooks_have_run() {
    let test = setup(Empty).without_drawing().start();
    test.cx().add_component(Mayfly("initialize"));
    assert_eq!(notes(), "");
    test.cx().add_component(Mayfly("load_content"));
    assert_eq!(notes(), "loaded, removed");
    assert_eq!(test.cx().handles::<Mayfly>().count(), 0);
}

#[game]
struct Quest;

#[hooks]
impl Quest {
    fn unload_content(&self, cx: &Context) {
        note(cx.get_service::<Journal>().map_or_else(|error| error.to_string(), |_| "found".into()));
    }
}

#[service(game = Quest)]
#[derive(Default)]
struct Journal;

#[hooks]
impl Journal {
    fn initialize(&self, cx: &Context) -> engine::Result {
        reach("Journal::initialize", cx)
    }
}

#[test]
fn unload_content_cannot_reach_a_late_service_that_did_not_finish_starting() {
    let ending_with = |end_in| {
        END_IN.set(end_in);
        let test = setup(Quest).without_drawing().start();
        drop(test.cx().get_service::<Journal>());
        drop(test.finish());
        notes()
    };
    assert_eq!(ending_with(("", Ending::Exit)), "found");
    for ending in ENDINGS {
        assert_mentions(ending_with(("Journal::initialize", ending)), &["`Journal` has not finished starting"]);
    }
}
