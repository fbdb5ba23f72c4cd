//! Snapshots share what has not changed. Whatever way a change comes, each must still have its own moment.

use super::*;
use engine::scene::Transform;

#[component(game = Empty)]
#[derive(Clone, Debug, PartialEq)]
struct Stone {
    #[transform]
    at: Transform,
    marks: Vec<u32>,
}

struct Scratch;

#[hooks]
impl Stone {
    fn update(&self) {}

    #[event]
    fn scratch(&mut self, _: &Scratch) {
        self.marks[0] += 1;
    }
}

#[component(game = Empty)]
struct Clock(Cell<u32>);

#[hooks]
impl Clock {
    fn draw(&self) {
        self.0.update(|frames| frames + 1);
    }
}

#[component(game = Empty)]
struct Painter(u32);

#[hooks]
impl Painter {
    fn draw(&mut self) {
        self.0 += 1;
    }
}

#[service(game = Empty)]
#[derive(Default)]
struct Ledger(Vec<f32>);

fn everything(test: &TestGame<Empty>) -> String {
    let cx = test.cx();
    let stones = cx.handles::<Stone>().map(|it| (it, cx.get(it).unwrap().clone(), cx.is_visible(it)));
    let counts = (test.component::<Clock>().0.get(), test.component::<Painter>().0);
    format!("{:?} {counts:?} {:?}", Vec::from_iter(stones), test.service::<Ledger>().0)
}

#[test]
fn each_snapshot_has_its_own_moment_however_things_were_changed() {
    let stone = || Stone { at: Transform::default(), marks: vec![0; 300] };
    for seed in 0..10 {
        let random = Random::with_seed(seed);
        let mut test = start(Empty);
        test.cx().add_component(Clock(Cell::new(0)));
        test.cx().add_component(Painter(0));
        test.service_mut::<Ledger>().0 = vec![0.0; 300];
        let mut moments = vec![(test.snapshot(), everything(&test))];
        for number in 1..150 {
            let cx = test.cx();
            let some = cx.handles::<Stone>().nth(random.range(0..2_usize)).unwrap_or_else(|| cx.add_component(stone()));
            match random.range(0..13) {
                0 => cx.get_mut(some).unwrap().marks[299] = number,
                1 => cx.get_component_mut::<Stone>().unwrap().marks[1] = number,
                2 => cx.for_each_mut(|stone: &mut Stone, _| stone.marks[2] = number),
                3 => cx.set_transform(some, Vec2::splat(number as f32).into()),
                4 => cx.set_visible(some, !cx.is_visible(some)),
                5 => _ = cx.remove_component(some),
                6 => cx.emit(Scratch),
                7 => test.service_mut::<Ledger>().0[0] *= -1.0,
                8 => test.call(|ledger: &mut Ledger| ledger.0[1] += 1.0),
                9 => _ = test.restore(&moments[random.range(0..moments.len())].0),
                10 | 11 => _ = test.step(),
                _ => {}
            }
            moments.push((test.snapshot(), everything(&test)));
        }
        for (place, (snapshot, expected)) in moments.iter().enumerate() {
            assert!(everything(test.restore(snapshot)) == *expected, "seed {seed}, moment {place}");
        }
    }
}

#[test]
fn a_restore_that_fails_half_way_ends_the_game_and_saves_nothing() {
    struct Brittle(Rc<Cell<bool>>);

    impl Clone for Brittle {
        fn clone(&self) -> Self {
            assert!(!self.0.get(), "it broke");
            Self(self.0.clone())
        }
    }

    #[game(rewind = 1.0)]
    struct Shelf(Brittle);

    #[hooks]
    impl Shelf {
        fn unload_content(&self) {
            note("saved");
        }
    }

    let breaks = Rc::new(Cell::new(false));
    let mut test = blind(Shelf(Brittle(breaks.clone())));
    let snapshot = test.steps(2).snapshot();
    breaks.set(true);
    assert_mentions(test.try_restore(&snapshot).unwrap_err(), &["partly restored", "it broke"]);
    assert_mentions(test.try_steps(1).unwrap_err(), &["partly restored"]);
    assert!(test.has_ended());
    assert!(!notes().contains("saved"));
}
