//! A replay tells where it goes another way than its recording.

use super::*;
use std::collections::HashSet;

type Change = fn(&mut Orchard, &Context);

#[game(id = "orchard")]
#[derive(Default)]
struct Orchard {
    steps: u32,
    baskets: Vec<u32>,
    visited: HashSet<u32>,
    /// From this step on the rules are others.
    #[transient]
    change: Option<(u32, Change)>,
}

#[component(game = Orchard)]
struct Apple {
    height: f32,
}

#[hooks]
impl Orchard {
    fn update(&mut self, keys: &Keyboard, random: &Random, cx: &Context) {
        self.steps += 1;
        self.visited.insert(random.range(0..1000));
        if keys.was_pressed(Key::Space) {
            self.baskets.push(self.steps);
            cx.add_component(Apple { height: 9.0 });
        }
        cx.for_each_mut(|apple: &mut Apple, _| apple.height -= 0.125);
        if let Some((_, change)) = self.change.filter(|&(step, _)| step == self.steps) {
            change(self, cx);
        }
    }
}

fn record(path: &std::path::Path) {
    let mut test = setup(Orchard::default()).options(small().seed(7).record(path)).without_drawing().start();
    for _ in 0..3 {
        test.steps(10).tap(Key::Space);
    }
    test.frame(ms(200));
}

fn difference(path: &std::path::Path, change: Option<(u32, Change)>) -> Option<String> {
    let test = setup(Orchard { change, ..Orchard::default() }).without_drawing().replay(path);
    assert_eq!(test.game().steps, 42);
    test.replay_difference().map(String::from)
}

fn assert_finds_changes_in(path: &std::path::Path) {
    assert_eq!(difference(path, None), None);
    assert_eq!(notes(), "");
    let changes: [(Change, &str); 4] = [
        (|orchard, _| orchard.baskets.swap(0, 1), "`Orchard::baskets`"),
        (|_, cx| cx.get_component_mut::<Apple>().unwrap().height += 0.001, "`Apple::height`"),
        (|_, cx| _ = cx.get_service::<Random>().unwrap().u64(), "`Random::"),
        (|_, cx| cx.remove_components::<Apple>(), "handles"),
    ];
    for step in [25, 35] {
        for (change, field) in changes {
            let found = difference(path, Some((step, change))).unwrap();
            assert_mentions(&found, &[&format!("in step {step},"), field]);
            assert!(!found.contains("steps"), "{found}");
            assert_mentions(notes(), &[&found]);
        }
    }
}

#[test]
fn a_changed_rule_is_named_by_its_step_and_field() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.replay");
    record(&path);
    assert_finds_changes_in(&path);
}

#[test]
fn a_field_that_the_game_has_gained_or_lost_is_no_difference_and_damaged_checksums_are_passed_over() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.replay");
    record(&path);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("Orchard::visited", "Orchard::seen")).unwrap();
    assert_finds_changes_in(&path);
    for damage in ["99999999999999999999999a", "900a"] {
        std::fs::write(&path, text.replace("engine/sums 3 ", &format!("engine/sums 3 000000:{damage}"))).unwrap();
        assert_eq!(difference(&path, None), None);
    }
}

#[test]
fn the_checksums_of_format_3_still_hold() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/orchard-3.replay");
    assert_finds_changes_in(path.as_ref());
}
