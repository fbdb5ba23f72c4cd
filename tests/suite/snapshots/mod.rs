pub mod band;
mod changed_types;
mod checkpoints;
mod engine_types;
mod files;
mod memory;
mod player;
mod replays;
mod rewinding;
mod sharing;
mod sound;
mod transitions;
mod versions;

use crate::support::*;
use engine::{
    hooks::{ComponentHooks, ServiceHooks},
    snapshots::*,
};
use std::{cell::Cell, rc::Rc, sync::mpsc};

fn blind<G: Game>(game: G) -> TestGame<G> {
    setup(game).without_drawing().start()
}

#[service(transient)]
#[derive(Default)]
struct Outcome(Option<engine::Result>);

#[hooks]
impl Outcome {
    #[event]
    fn keep(&mut self, event: &TimelineEvent) {
        self.0 = Some(match event {
            TimelineEvent::NotSaved { error, .. }
            | TimelineEvent::NotLoaded { error, .. }
            | TimelineEvent::CheckpointFailed { error }
            | TimelineEvent::NotRewound { error } => Err(engine::Error::new(error.kind(), error)),
            _ => Ok(()),
        });
    }
}

/// Has a request carried out in a frame that has no step.
fn ask<G: Game>(test: &mut TestGame<G>, request: impl Fn(&Timeline)) {
    request(&test.service());
    test.frame(Duration::ZERO);
}

/// Runs the step in which the last request's outcome comes.
fn outcome<G: Game>(test: &mut TestGame<G>) -> engine::Result {
    test.service_mut::<Outcome>().0 = None;
    test.step().service_mut::<Outcome>().0.take().expect("no outcome came")
}

fn file_of<G: Game>(test: &TestGame<G>) -> std::path::PathBuf {
    test.service::<Storage>().folder().join("slot.snapshot")
}

#[track_caller]
pub fn saved<G: Game>(test: &mut TestGame<G>) -> String {
    ask(test, |timeline| timeline.save("slot"));
    std::fs::read_to_string(file_of(test)).unwrap_or_else(|_| panic!("{:?}", outcome(test)))
}

pub fn load<G: Game>(test: &mut TestGame<G>, file: impl AsRef<[u8]>) {
    std::fs::write(file_of(test), file).unwrap();
    ask(test, |timeline| timeline.load("slot"));
}

/// It has no `Clone`.
struct Ping(u32);

#[service]
#[derive(Default)]
struct Tally(u32);

#[hooks]
impl Tally {
    fn update(&mut self) {
        self.0 += 1;
    }
}

#[component]
struct Actor<const KIND: u8>(u32);

#[hooks]
impl<const KIND: u8> Actor<KIND> {
    fn update(&mut self, this: &This, keys: &Keyboard) {
        self.0 += 1;
        note(format_args!("u{KIND} {} {:?} {:?} {}", self.0, this.handle(), this.parent(), keys.is_down(Key::A)));
    }

    fn draw(&self, time: &GameTime) {
        note(format_args!("d{KIND} {} {:?}", self.0, time.total()));
    }

    #[event]
    fn ping(&mut self, ping: &Ping) {
        self.0 += ping.0;
    }
}

engine::register!(COMPONENT_KINDS, name = "actor 0", value = ComponentKind::of::<Actor<0>>);
engine::register!(COMPONENT_KINDS, name = "actor 1", value = ComponentKind::of::<Actor<1>>);
engine::register!(COMPONENT_KINDS, name = "actor 2", value = ComponentKind::of::<Actor<2>>);
engine::register!(COMPONENT_KINDS, name = "actor 3", value = ComponentKind::of::<Actor<3>>);

/// Does one thing of those that change the world, and runs a frame.
fn meddle(test: &mut TestGame<Empty>, random: &Random) {
    meddle_with(test, random, |test, random| _ = test.frame(ms(random.range(5..40))));
}

fn meddle_with(test: &mut TestGame<Empty>, random: &Random, frame: fn(&mut TestGame<Empty>, &Random)) {
    let (cx, on, number) = (test.cx(), random.chance(0.6), random.range(0..50));
    let handles = cx.all_handles();
    let [a, b] = [(); 2].map(|()| handles.get(random.range(0..handles.len() + 1)).copied().unwrap_or_default());
    match random.range(0..18) {
        0 | 1 => _ = cx.add_component(Actor::<0>(number)),
        2 | 3 => _ = cx.add_child(a, Actor::<1>(number)),
        4 => _ = cx.add_component(Actor::<2>(cx.get_service::<Random>().unwrap().range(0..1000))),
        5 => _ = cx.remove_component(a),
        6 => _ = cx.set_parent(a, b),
        7 => cx.set_enabled(a, on),
        8 => cx.set_visible(a, on),
        9 => cx.set_draw_order(a, number as i32),
        10 => cx.emit(Ping(number)),
        11 if on => cx.resume(),
        11 => cx.pause(),
        12 => note(cx.get_service::<Tally>().unwrap().0),
        13 => test.service::<Scenes>().push_overlay(Actor::<3>(number)),
        14 if on => test.service::<Scenes>().pop(),
        14 => test.service::<Scenes>().replace(Actor::<2>(number)),
        15 => _ = if on { test.press(Key::A) } else { test.release(Key::A) },
        16 => cx.set_time_scale(if on { 1.0 } else { 0.5 }),
        _ => {}
    }
    // Changes may still be waiting when a snapshot is taken.
    if random.chance(0.7) {
        frame(test, random);
    }
}

#[test]
fn from_any_snapshot_the_same_calls_give_the_same_run_whatever_came_between() {
    for seed in 0..60 {
        let (mut test, random) = (start(Empty), Random::with_seed(seed));
        let play = |test: &mut TestGame<Empty>, seed| {
            let random = Random::with_seed(seed);
            (0..random.range(0..25)).for_each(|_| meddle(test, &random));
            notes()
        };
        let mut runs = Vec::new();
        for _ in 0..8 {
            let (snapshot, script) = (test.snapshot(), random.u64());
            runs.push((snapshot, script, play(&mut test, script)));
            let (snapshot, script, expected) = &runs[random.range(0..runs.len())];
            assert_eq!(&play(test.restore(snapshot), *script), expected, "with the seed {seed}");
        }
    }
}

#[component]
struct Engine {
    fuel: u32,
    #[transient]
    hum: Option<&'static str>,
    #[cfg(false)]
    never: Missing,
}

#[hooks]
impl Engine {
    fn initialize(&self) {
        note("initialize");
    }

    fn removed(&self) {
        note("removed");
    }

    fn restored(&self) {
        note(format_args!("restored {} {:?}", self.fuel, self.hum));
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        note(format_args!("drop {}", self.fuel));
    }
}

#[test]
fn only_restored_runs_and_a_survivor_keeps_its_transient_fields() {
    let mut test = blind(Empty);
    let [kept, lost] = [1, 2].map(|fuel| test.cx().add_component(Engine { fuel, hum: Some("old") }));
    let snapshot = test.snapshot();
    (test.cx().get_mut(kept).unwrap().fuel, test.cx().get_mut(kept).unwrap().hum) = (9, Some("new"));
    test.cx().remove_component(lost);
    test.cx().add_component(Engine { fuel: 3, hum: None });
    notes();
    test.restore(&snapshot);
    drop(snapshot);
    assert_eq!(notes(), "drop 3, restored 1 Some(\"new\"), restored 2 None");
    assert_eq!(test.cx().get(lost).unwrap().fuel, 2);
}

#[stored]
#[derive(Default)]
struct Gold(u32);

#[service]
struct Mailbox {
    gold: Gold,
    #[transient]
    inbox: mpsc::Receiver<u8>,
}

#[hooks]
impl Mailbox {
    fn new() -> Self {
        Self { gold: Gold(0), inbox: mpsc::channel().1 }
    }
}

#[service(transient)]
#[derive(Default)]
struct Volume(u8);

#[service(manual, transient)]
trait Network {}

impl Network for mpsc::Receiver<u8> {}

#[test]
fn services_are_assigned_in_place_and_transient_ones_left_alone() {
    let add = |it: &mut Services| _ = it.add_boxed::<dyn Network>(Box::new(mpsc::channel().1));
    let (mut test, (sender, inbox)) = (setup(Empty).without_drawing().services(add).start(), mpsc::channel());
    test.service_mut::<Mailbox>().gold.0 = 5;
    let snapshot = test.snapshot();
    (*test.service_mut::<Mailbox>(), test.service_mut::<Volume>().0) = (Mailbox { gold: Gold(6), inbox }, 7);
    test.restore(&snapshot);
    sender.send(8).unwrap();
    let mailbox = test.service::<Mailbox>();
    assert_eq!((mailbox.gold.0, test.service::<Volume>().0, mailbox.inbox.try_recv()), (5, 7, Ok(8)));
}

#[component]
#[derive(Debug, PartialEq)]
enum Door {
    Shut,
    Opening {
        by: u8,
        #[transient]
        creak: u8,
    },
    #[cfg(false)]
    Broken(Missing),
    Open(f32),
}

#[derive(Clone)]
struct ByHand(u8);

impl Component for ByHand {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.state_by_clone();
    }
}

#[test]
fn enums_and_types_written_by_hand_come_back() {
    let mut test = blind(Empty);
    let doors = [Door::Opening { by: 1, creak: 2 }, Door::Open(f32::MAX)].map(|door| test.cx().add_component(door));
    test.cx().add_component(ByHand(1));
    let snapshot = test.snapshot();
    doors.iter().for_each(|&door| *test.cx().get_mut(door).unwrap() = Door::Shut);
    test.component_mut::<ByHand>().0 = 2;
    assert_eq!(test.restore(&snapshot).component::<ByHand>().0, 1);
    assert_eq!(
        doors.map(|it| format!("{:?}", test.cx().get(it).unwrap())),
        ["Opening { by: 1, creak: 0 }", "Open(3.4028235e38)"]
    );
}

#[test]
fn one_error_lists_every_field_that_cannot_be_copied_and_the_game_goes_on() {
    #[game]
    struct Stubborn(Ping, Rc<Cell<u8>>);
    #[component]
    struct Holder<T> {
        held: T,
        #[transient]
        ping: Ping,
    }
    struct Silent;
    impl Service for Silent {
        fn hooks(_: &mut ServiceHooks<Self>) {}
    }
    let mut test = setup(Stubborn(Ping(0), Rc::default())).without_drawing().services(|it| _ = it.add(Silent)).start();
    test.cx().add_component(Holder { held: 1_u8, ping: Ping(0) });
    let error = test.try_snapshot().unwrap_err().to_string();
    let lines = Vec::from_iter(error.lines().skip(1));
    assert_eq!(lines.len(), 5, "{error}");
    assert_mentions(lines[0], &["`Stubborn::0`, a `Ping`", "derive `Clone`"]);
    assert_mentions(lines[1], &["`Stubborn::1`", "share"]);
    assert_mentions(lines[2], &["`Silent`", "state_by_clone"]);
    assert_mentions(lines[3], &["`Holder<u8>::held`", "bound"]);
    assert_mentions(lines[4], &["`Holder<u8>::ping`", "`Default`"]);
    assert!(!test.steps(2).has_ended());
}

#[test]
fn what_cannot_be_restored_is_refused_and_changes_nothing() {
    let factory = |it: &mut Services| _ = it.add_factory(|| Ok(Tally(7)));
    let mut test = setup(Empty).without_drawing().services(factory).start();
    let snapshot = test.snapshot();
    assert_mentions(blind(Empty).try_restore(&snapshot).unwrap_err(), &["another run"]);
    test.service::<Tally>();
    assert_mentions(test.step().try_restore(&snapshot).unwrap_err(), &["`Tally`", "factory"]);
    assert_eq!(test.service::<Tally>().0, 8);

    let folder = tempdir().unwrap();
    let mut test = setup(Empty).without_drawing().options(Options::new().record(folder.path().join("run"))).start();
    let snapshot = test.snapshot();
    assert_mentions(test.try_restore(&snapshot).unwrap_err(), &["recording"]);
}

#[derive(Clone, Debug, Default)]
struct Counter(Rc<Cell<u8>>);

#[derive(Clone, Default)]
struct Opaque;

/// `outside` counts the runs of its step, which no snapshot undoes.
#[game]
#[derive(Default)]
struct Leaky {
    number: f32,
    counter: Counter,
    opaque: Opaque,
    #[transient]
    outside: u8,
    #[transient]
    leak: Option<fn(&mut Self, &Context)>,
}

#[hooks]
impl Leaky {
    fn update(&mut self, cx: &Context) {
        self.outside += 1;
        self.leak.into_iter().for_each(|leak| leak(self, cx));
    }
}

#[test]
fn assert_rewinds_names_the_first_thing_that_differs() {
    let complaint = |leak: fn(&mut Leaky, &Context)| {
        let run = || _ = blind(Leaky { leak: Some(leak), ..Leaky::default() }).assert_rewinds(5);
        *std::panic::catch_unwind(run).unwrap_err().downcast::<String>().unwrap()
    };
    assert_mentions(
        complaint(|it, _| it.number = f32::from(it.outside / 6)),
        &["step 3 of 5", "`Leaky::number` became 0.0 and then 1.0"],
    );
    assert_mentions(complaint(|it, _| it.counter.0.set(it.outside)), &["step 1", "`Leaky::counter` shares"]);
    assert_mentions(
        complaint(|it, cx| _ = (it.outside == 2).then(|| cx.add_component(Door::Shut))),
        &["number of `Door`"],
    );
    assert_mentions(complaint(|it, cx| _ = cx.add_component(Door::Open(it.outside.into()))), &["`Door::Open::0`"]);
    assert_mentions(complaint(|it, cx| _ = (it.outside == 2).then(|| cx.emit(Ping(0)))), &["events"]);
    assert_mentions(complaint(|it, cx| _ = (it.outside == 2).then(|| cx.pause())), &["pause"]);
    assert_mentions(
        complaint(|it, cx| (0..it.outside).for_each(|_| _ = cx.get_service::<Random>().unwrap().u64())),
        &["`Random::0`"],
    );
}

#[test]
fn assert_rewinds_plays_and_saves_once_and_names_what_it_cannot_compare() {
    let leak: fn(&mut Leaky, &Context) = |it, cx| {
        it.number = f32::NAN;
        let earn = |audio: &Audio, storage: &Storage| {
            audio.play(&Sound::from_samples(48_000, [[0.0; 2]]).unwrap());
            storage.save("gold", &Gold(storage.load_or_default::<Gold>("gold").0 + 1)).unwrap();
        };
        cx.call(earn).unwrap();
    };
    let mut test = blind(Leaky { leak: Some(leak), ..Leaky::default() });
    assert_eq!(test.assert_rewinds(5).take_sounds_played().len(), 5);
    assert_eq!(test.service::<Storage>().load_or_default::<Gold>("gold").0, 5);
    assert_mentions(notes(), &["WARN", "{\"Leaky::opaque\"}"]);
}
