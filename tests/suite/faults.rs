//! What happens when the world around a game fails.

use crate::support::*;
use std::{fs, path::Path, process::Command};

#[stored]
#[derive(Default)]
struct Numbers(Vec<u32>);

fn saving_in(folder: &Path) -> TestGame<Empty> {
    setup(Empty).options(small().data_folder(folder)).without_drawing().start()
}

#[test]
fn a_process_that_is_killed_in_mid_save_leaves_the_old_or_the_new_one_whole() {
    let home = tempdir().unwrap();
    let Some(mut saver) = this_test_again("killed_in_mid_save", home.path()) else {
        let test = saving_in(Path::new("."));
        let mut number = test.service::<Storage>().load_or_default::<Numbers>("slot").0.first().copied().unwrap_or(0);
        loop {
            number += 1;
            test.service::<Storage>().save("slot", &Numbers(vec![number; 200])).unwrap();
            println!("saved {number}");
        }
    };
    let kills = std::env::var("KILLS").map_or(25, |kills| kills.parse().unwrap());
    let (random, test) = (Random::with_seed(1), saving_in(home.path()));
    for _ in 0..kills {
        let mut saver = Process::start(saver.current_dir(&home));
        let confirmed: u32 = saver.expect("saved ").parse().unwrap();
        std::thread::sleep(Duration::from_micros(random.range(0..4000)));
        drop(saver);
        let Numbers(saved) = test.service::<Storage>().load("slot").unwrap().unwrap();
        assert!(saved == [saved[0]; 200] && saved[0] >= confirmed);
    }
    let files = || {
        Vec::from_iter(fs::read_dir(&home).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()))
    };
    println!("{} of {kills} kills came while the new file was being written", files().len() - 1);
    for path in files() {
        fs::File::options().write(true).open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    assert_eq!(saving_in(home.path()).service::<Storage>().slots(), ["slot"]);
    assert_eq!(files(), [home.path().join("slot.json")]);
}

#[test]
fn a_process_that_is_killed_as_it_replaces_a_file_that_it_did_not_understand_loses_nothing() {
    let home = tempdir().unwrap();
    let newer = |number: u32| format!(r#"{{"format": 99, "data": {number}}}"#);
    let Some(mut saver) = this_test_again("killed_as_it_replaces", home.path()) else {
        let test = saving_in(Path::new("."));
        println!("saving now");
        test.service::<Storage>().save("slot", &Numbers(vec![7; 200])).unwrap();
        loop {
            std::thread::park();
        }
    };
    let random = Random::with_seed(1);
    for number in 0..std::env::var("KILLS").map_or(25, |kills| kills.parse().unwrap()) {
        fs::write(home.path().join("slot.json"), newer(number)).unwrap();
        let mut saver = Process::start(saver.current_dir(&home));
        saver.expect("saving ");
        std::thread::sleep(Duration::from_micros(random.range(0..4000)));
        drop(saver);
        let backups = saving_in(home.path()).service::<Storage>().backups("slot");
        let paths = backups.iter().map(|backup| backup.path().to_owned()).chain([home.path().join("slot.json")]);
        let texts = Vec::from_iter(paths.map(|path| fs::read_to_string(path).unwrap()));
        assert!(texts.contains(&newer(number)), "{texts:?}");
    }
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_scanner_that_holds_the_file() {
    use std::os::windows::fs::OpenOptionsExt;
    let home = tempdir().unwrap();
    let test = saving_in(home.path());
    let storage = test.service::<Storage>();
    storage.save("slot", &Numbers(vec![1])).unwrap();
    // It lets others do nothing, and then only read.
    for (share_mode, number) in [(0, 2), (1, 3)] {
        let held = fs::File::options().read(true).share_mode(share_mode).open(home.path().join("slot.json")).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(ms(100));
            drop(held);
        });
        storage.save("slot", &Numbers(vec![number])).unwrap();
        assert_eq!(storage.load_or_default::<Numbers>("slot").0, [number]);
    }
}

#[test]
#[cfg_attr(not(has_user_namespaces), ignore = "this system gives no user namespaces")]
fn a_full_or_read_only_disk_is_an_error_that_loses_nothing_and_stops_no_game() {
    let home = tempdir().unwrap();
    let Some(again) = this_test_again("a_full_or_read_only_disk", home.path()) else { return on_a_small_disk() };
    // In a namespace of its own, anyone can mount a disk.
    let mut unshare = command("unshare", home.path());
    unshare.args(["--map-root-user", "--mount"]).current_dir(&home);
    let variables = again.get_envs().filter_map(|(name, value)| Some((name, value?)));
    assert_mentions(
        Process::start(unshare.arg(again.get_program()).args(again.get_args()).envs(variables)).succeed(),
        &["1 passed"],
    );
}

fn on_a_small_disk() {
    let mount = |options: &str| {
        assert!(Command::new("mount").args(["-t", "tmpfs", "-o", options, "small", "disk"]).status().unwrap().success())
    };
    fs::create_dir("disk").unwrap();
    mount("size=16k");
    let test = saving_in(Path::new("disk"));
    let storage = test.service::<Storage>();
    storage.save("slot", &Numbers(vec![1])).unwrap();
    assert_mentions(storage.save("slot", &Numbers(vec![2; 9000])).unwrap_err(), &["slot.json", "No space left"]);

    let mut recorded = setup(Empty).options(small().record("disk/run")).without_drawing().start();
    assert!(!recorded.steps(3000).has_ended());
    assert_mentions(notes(), &["recording to disk/run stops here", "No space left"]);
    drop(recorded);
    assert!(setup(Empty).without_drawing().replay("disk/run").cx().time().total() > ms(1000));

    mount("remount,ro");
    assert_mentions(storage.save("slot", &Numbers(vec![3])).unwrap_err(), &["slot.json", "Read-only"]);
    assert_mentions(storage.delete("slot").unwrap_err(), &["slot.json", "Read-only"]);
    assert_mentions(
        Empty.run_with(small().offscreen(true).frames(1).screenshot("disk/a.png")).unwrap_err(),
        &["a.png", "Read-only"],
    );
    assert_eq!(storage.load::<Numbers>("slot").unwrap().unwrap().0, [1]);
}

#[cfg(target_os = "linux")]
#[test]
fn when_the_x_server_goes_away_the_game_unloads_and_says_why() {
    for order in ["vsync 1", "vsync 0", "visible 0", "copy text"] {
        let mut session = crate::window::Session::start(&[]);
        session.tell(order);
        session.counts_over(5);
        session.desktop.end_server();
        let (status, output) = session.probe.finish();
        assert_eq!(status.code(), Some(1), "{order}: {output}");
        assert_mentions(output, &["unloaded", "the connection to the display was lost"]);
    }
}

#[game]
struct Faulty(&'static str);

impl Faulty {
    fn reach(&self, hook: &str) {
        assert!(hook != self.0, "on purpose");
    }
}

#[hooks]
impl Faulty {
    fn configure(&self, _: &mut Services) {
        self.reach("configure");
    }

    fn initialize(&self, cx: &Context) {
        cx.emit(());
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        graph.add_default_pass();
        let pass = graph.add_pass("own", |me: &mut Self, canvas: &mut Canvas, _: &Context| {
            // It unwinds through a drawing call that is not finished.
            let _unfinished = canvas.text("half", Vec2::ZERO);
            me.reach("pass");
        });
        if self.0 == "target" {
            pass.target(&RenderTarget::new((100_000, 100_000)));
        }
    }

    fn unload_content(&self, storage: &Storage) -> engine::Result {
        storage.save("slot", &Numbers(vec![7]))
    }
}

macro_rules! fragile {
    ($owner:ident: $($hook:ident)*) => {
        #[hooks]
        impl $owner {
            fn new(game: &Faulty) -> Self {
                game.reach(concat!(stringify!($owner), "::new"));
                Self
            }

            #[event]
            fn event(&self, _: &(), game: &Faulty) {
                game.reach(concat!(stringify!($owner), "::event"));
            }

            $(fn $hook(&self, game: &Faulty) {
                game.reach(concat!(stringify!($owner), "::", stringify!($hook)));
            })*
        }

        impl $owner {
            const HOOKS: &[&str] = &[
                concat!(stringify!($owner), "::new"),
                concat!(stringify!($owner), "::event"),
                $(concat!(stringify!($owner), "::", stringify!($hook))),*
            ];
        }
    };
}

#[startup(game = Faulty)]
struct Boiler;
fragile!(Boiler: initialize attach update late_update paused_update begin_frame configure_render_graph end_frame);

#[component(auto, game = Faulty)]
struct Vase;
fragile!(Vase: initialize load_content update late_update paused_update begin_frame configure_render_graph draw end_frame removed unload_content);

/// Gives the error, and whether the game could still save.
fn fail_in(hook: &'static str) -> (engine::Error, bool) {
    let saves = tempdir().unwrap();
    let run = || {
        let mut test = setup(Faulty(hook)).options(small().data_folder(saves.path())).try_start()?;
        test.try_steps(1)?;
        test.cx().pause();
        test.try_steps(1)?;
        test.cx().remove_component(test.cx().add_component(Vase));
        test.finish()
    };
    (run().expect_err(hook), saves.path().join("slot.json").exists())
}

#[test]
fn a_panic_in_any_kind_of_hook_is_an_error_that_names_it_and_a_game_that_has_started_can_still_save() {
    for &hook in [Boiler::HOOKS, Vase::HOOKS, &["configure", "pass"]].concat().iter() {
        let (error, saved) = fail_in(hook);
        assert_eq!(error.kind(), ErrorKind::Panic, "{hook}: {error}");
        assert_mentions(&error, &[if hook == "pass" { "Faulty::configure_render_graph" } else { hook }, "on purpose"]);
        let is_in_start_up =
            ["configure", "new", "initialize", "attach", "load_content"].contains(&hook.rsplit(':').next().unwrap());
        assert_eq!(saved, !is_in_start_up, "{hook}");
    }
}

#[test]
fn a_target_too_large_for_the_driver_ends_the_game_in_order() {
    let (error, saved) = fail_in("target");
    assert_mentions(&error, &["the pass \"own\"", "100000 x 100000", "each side must be"]);
    assert!(saved && error.kind() == ErrorKind::Graphics);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "its OpenGL has no debug output")]
fn an_opengl_error_fails_a_test_in_the_drivers_words() {
    use engine::glow::HasContext;
    // SAFETY: the context is current, and a wrong name only sets an error.
    let wrong = |canvas: &mut Canvas| canvas.with_gl(|gl| unsafe { gl.enable(0x1234) });
    assert_mentions(crate::drawing::sketch(small(), wrong).try_steps(1).unwrap_err(), &["0x0500", "GL_INVALID_ENUM"]);
}
