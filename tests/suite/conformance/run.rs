use crate::support::*;
use std::cell::Cell;

thread_local! {
    /// The hook in which the game ends, and whether by an error.
    static END_IN: Cell<(&'static str, bool)> = const { Cell::new(("", false)) };
}

fn reached(hook: String, cx: &Context) -> engine::Result {
    let (end_in, by_error) = END_IN.get();
    note(&hook);
    match (hook == end_in, by_error) {
        (true, true) => return Err(std::io::Error::other("on purpose").into()),
        (true, false) => cx.exit(),
        _ => {}
    }
    Ok(())
}

macro_rules! traced {
    ($owner:ident: $($hook:ident)* ; $($more:tt)*) => {
        #[hooks]
        impl $owner {
            $(fn $hook(&mut self, cx: &Context) -> engine::Result {
                reached(format!("{}::{}", stringify!($owner), stringify!($hook)), cx)
            })*

            #[event]
            fn event(&self, _: &Ping, cx: &Context) -> engine::Result {
                reached(format!("{}::event", stringify!($owner)), cx)
            }

            $($more)*
        }

        impl Drop for $owner {
            fn drop(&mut self) {
                note(concat!("drop ", stringify!($owner)));
            }
        }
    };
}

struct Ping;

#[game]
struct G;
traced!(G: initialize load_content update late_update begin_frame configure_render_graph draw end_frame unload_content;
    fn configure(&mut self, _: &mut Services) {
        note("G::configure");
    }
);

#[startup(game = G)]
#[derive(Default)]
struct S;
traced!(S: initialize attach update late_update begin_frame configure_render_graph end_frame;);

#[component(auto, game = G)]
#[derive(Default)]
struct C;
traced!(C: initialize load_content update late_update begin_frame configure_render_graph draw end_frame unload_content;);

const START: &str =
    "G::configure, S::initialize, S::attach, G::initialize, G::load_content, C::initialize, C::load_content";
const EVENT: &str = "S::event, G::event, C::event";
const STEP: &str = "S::update, G::update, C::update, C::late_update, G::late_update, S::late_update";
const DRAW: &str = "S::begin_frame, G::begin_frame, C::begin_frame, G::configure_render_graph, S::configure_render_graph, \
                    C::configure_render_graph, G::draw, C::draw, C::end_frame, G::end_frame, S::end_frame";
const END: &str = "C::unload_content, G::unload_content, drop C, drop G, drop S";

#[test]
fn run_loops_shuts_down_in_order_and_lets_another_game_run() {
    capture_log();
    for _ in 0..2 {
        G.run_with(small().offscreen(true).frames(2)).unwrap();
        assert_eq!(notes(), [START, STEP, DRAW, STEP, DRAW, END].join(", "));
    }
}

#[test]
fn hooks_run_in_the_documented_order() {
    let mut test = start(G);
    assert_eq!(notes(), START);
    test.cx().emit(Ping);
    test.service::<GameThread>().post(|_| note("posted"));
    test.frame(ms(40));
    assert_eq!(notes(), ["posted", EVENT, STEP, STEP, DRAW].join(", "));
}

#[test]
fn exit_or_an_error_in_any_hook_stops_the_frame_there() {
    let frame = [EVENT, STEP, DRAW].join(", ");
    for (hook, by_error) in frame.split(", ").flat_map(|hook| [(hook, false), (hook, true)]) {
        END_IN.set((hook.to_owned().leak(), by_error));
        let mut test = start(G);
        notes();
        test.cx().emit(Ping);
        let outcome = test.try_steps(1);
        assert_eq!(notes(), format!("{}{hook}, {END}", frame.split(hook).next().unwrap()));
        assert_eq!((test.has_ended(), test.frames_presented()), (true, 0));
        let origin = outcome.err().map(|error| error.origin().map(|(owner, hook)| format!("{owner}::{hook}")));
        assert_eq!(origin, by_error.then(|| Some(hook.into())));
    }
}

#[test]
fn an_error_while_starting_is_returned_with_its_type_hook_and_cause() {
    END_IN.set(("G::initialize", true));
    let error = start_error(G);
    assert_eq!(error.to_string(), "in `G::initialize`: on purpose");
    assert!(error.downcast_ref::<std::io::Error>().is_some());
    assert_eq!(notes(), "G::configure, S::initialize, S::attach, G::initialize, drop G, drop S");
}

#[test]
fn closing_the_window_is_an_exit() {
    let mut test = start(G);
    notes();
    assert!(test.close_window().step().has_ended());
    assert_eq!(notes(), END);
}

#[game]
struct Panicky;

#[hooks]
impl Panicky {
    fn update(&self) {
        panic!("oh no");
    }

    fn unload_content(&self, graphics: &Graphics) {
        note(graphics.read_screen().is_ok());
    }
}

#[test]
fn a_panic_is_an_error_and_the_game_still_unloads_with_its_renderer() {
    let error = start(Panicky).try_steps(1).unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Panic, "in `Panicky::update`: panicked: oh no"));
    assert_eq!(notes(), "true");
}

#[test]
fn options_that_cannot_work_are_errors_that_name_the_way_out() {
    capture_log();
    for (options, advice) in [
        (Options::new().size((0, 720)), "`size` option is (0, 720); make each side 1 to 16384"),
        (Options::new().resolution((99_999, 1)), "`resolution` option"),
        (Options::new().update_rate(0), "make it 1 to 10000"),
        (Options::new().screenshot("shot.jpg"), "ends in .png"),
        (Options::new().id("../up"), "`id` option"),
        (Options::new().scheme("my game://"), "without `://`"),
    ] {
        let error = Empty.run_with(options.offscreen(true).frames(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert_mentions(error, &[advice]);
    }
}

#[game]
struct Fading(u8);

#[hooks]
impl Fading {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.0 += 10;
        canvas.clear(Color::rgba8(self.0, 0, 0, 255));
        if self.0 == 30 {
            cx.exit();
        }
    }
}

#[test]
fn the_screenshot_is_the_last_finished_frame() {
    capture_log();
    let folder = tempdir().unwrap();
    let path = folder.path().join("new folder/shot.png");
    Fading(0).run_with(small().offscreen(true).screenshot(&path)).unwrap();
    assert_eq!(pixel(&Image::decode(&std::fs::read(path).unwrap()).unwrap(), 5, 5), [20, 0, 0, 255]);
}
