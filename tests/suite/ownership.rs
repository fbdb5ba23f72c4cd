//! Parents and children.

use crate::support::*;

#[component]
struct Part(u32);

#[hooks]
impl Part {
    fn update(&self) {
        note(format_args!("u{}", self.0));
    }

    fn draw(&self) {
        note(format_args!("d{}", self.0));
    }

    fn removed(&self) {
        note(format_args!("r{}", self.0));
    }
}

/// What the engine should do, worked out from nothing each time.
#[derive(Default)]
struct Model(Vec<Node>);

struct Node {
    handle: Handle<Part>,
    parent: Option<usize>,
    exists: bool,
    enabled: bool,
    visible: bool,
}

impl Model {
    fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.0[node].parent)
    }

    fn holds(&self, node: usize, flag: fn(&Node) -> bool) -> bool {
        self.path(node).all(|up| self.0[up].exists && flag(&self.0[up]))
    }

    fn exists(&self, node: usize) -> bool {
        self.holds(node, |_| true)
    }

    fn change(&mut self, cx: &Context, random: &Random) {
        let [a, b] = [(); 2].map(|()| random.range(self.0.len().saturating_sub(25)..self.0.len()));
        let (next, on) = (Part(self.0.len() as u32), random.chance(0.6));
        let node = |handle, parent| Node { handle, parent, exists: true, enabled: true, visible: true };
        match if self.0.is_empty() { 0 } else { random.range(0..12) } {
            0 => self.0.push(node(cx.add_component(next), None)),
            1..4 => self.0.push(node(cx.add_child(self.0[a].handle, next), Some(a))),
            4 => {
                let going = (0..self.0.len()).filter(|&it| self.exists(it) && self.path(it).any(|up| up == a)).count();
                assert_eq!(cx.remove_component(self.0[a].handle), self.exists(a));
                let heard = notes();
                assert!(
                    heard.matches('r').count() == going && (going == 0 || heard.ends_with(&format!("r{a}"))),
                    "{heard}"
                );
                self.0[a].exists = false;
            }
            5..8 => {
                let is_allowed = self.exists(a) && self.exists(b) && self.path(b).all(|up| up != a);
                assert_eq!(cx.set_parent(self.0[a].handle, self.0[b].handle).is_ok(), is_allowed);
                self.0[a].parent = if is_allowed { Some(b) } else { self.0[a].parent };
            }
            8 if self.exists(a) => {
                cx.detach(self.0[a].handle);
                self.0[a].parent = None;
            }
            9 => {
                cx.set_enabled(self.0[a].handle, on);
                self.0[a].enabled = on;
            }
            _ => {
                cx.set_visible(self.0[a].handle, on);
                self.0[a].visible = on;
            }
        }
    }
}

#[test]
fn any_changes_to_a_family_agree_with_a_model() {
    for seed in 0..20 {
        let (mut test, mut model, random) = (start(Empty), Model::default(), Random::with_seed(seed));
        for _ in 0..40 {
            (0..6).for_each(|_| model.change(test.cx(), &random));
            test.step();
            let those = |letter, flag| {
                let nodes = (0..model.0.len()).filter(|&node| model.holds(node, flag));
                Vec::from_iter(nodes.map(|node| format!("{letter}{node}")))
            };
            let expected = [those('u', (|it| it.enabled) as fn(&Node) -> bool), those('d', |it| it.visible)];
            assert_eq!(notes(), expected.concat().join(", "), "seed {seed}");
            let cx = test.cx();
            for (index, node) in model.0.iter().enumerate().filter(|(index, _)| model.exists(*index)) {
                let children = (0..model.0.len()).filter(|&it| model.0[it].parent == Some(index) && model.exists(it));
                let mut found = cx.children(node.handle);
                found.sort();
                assert_eq!(found, Vec::from_iter(children.map(|it| AnyHandle::from(model.0[it].handle))));
                assert_eq!(cx.parent(node.handle), node.parent.map(|parent| model.0[parent].handle.into()));
                assert_eq!(
                    (cx.is_enabled_itself(node.handle), cx.is_visible_itself(node.handle)),
                    (node.enabled, node.visible)
                );
                assert_eq!(cx.is_enabled(node.handle), model.holds(index, |it| it.enabled));
            }
        }
    }
}

#[component]
struct Link;

#[test]
fn a_chain_of_any_length_is_hidden_and_removed_without_recursion() {
    let test = start(Empty);
    let (cx, root) = (test.cx(), test.cx().add_component(Link));
    let tip = (0..200_000).fold(root, |parent, _| cx.add_child(parent, Link));
    cx.set_visible(root, false);
    assert!(!cx.is_visible(tip) && cx.is_visible_itself(tip));
    assert_eq!(cx.set_parent(root, tip).unwrap_err().kind(), ErrorKind::InvalidData);
    assert!(cx.remove_component(root) && cx.all_handles().is_empty());
}

#[component]
struct Bomb;

#[hooks]
impl Bomb {
    fn initialize(&self, this: &This, cx: &Context) {
        note(this.parent().is_some());
        cx.add_child(this.handle(), Part(1));
    }

    fn update(&self, this: &This, cx: &Context) {
        assert_eq!(cx.try_get(this.handle().cast::<Self>()).err().unwrap().kind(), ErrorKind::BusyComponent);
        this.remove();
        assert_eq!(cx.components::<Part>().count(), 0);
    }
}

#[test]
fn a_component_that_removes_itself_takes_its_children_along_at_once() {
    let mut test = start(Empty);
    test.cx().add_child(test.cx().add_group(), Bomb);
    test.steps(2);
    assert_eq!(notes(), "true, r1");
}

#[test]
fn a_busy_component_is_told_from_one_that_is_gone() {
    let test = start(Empty);
    let (cx, part) = (test.cx(), test.cx().add_component(Part(7)));
    let held = cx.try_get(part).unwrap();
    assert_eq!((held.0, cx.try_get(part).unwrap().0), (7, 7));
    let busy = cx.try_get_mut(part).err().unwrap();
    drop(held);
    let mistaken = cx.try_get(AnyHandle::from(part).cast::<Link>()).err().unwrap();
    cx.remove_component(part);
    let gone = cx.try_get(part).err().unwrap();
    assert_eq!(
        [busy.kind(), mistaken.kind(), gone.kind()],
        [ErrorKind::BusyComponent, ErrorKind::MissingComponent, ErrorKind::MissingComponent]
    );
    assert_mentions(
        format!("{busy}; {mistaken}; {gone}"),
        &["`Part` #1 is in use", "is really a `Part`", "has been removed"],
    );
}

#[component]
struct Lucky(u64);

#[hooks]
impl Lucky {
    fn new(random: &Random) -> Self {
        Self(random.u64())
    }
}

#[test]
fn a_component_is_added_through_its_new_hook() {
    let test = start(Empty);
    let (cx, expected) = (test.cx(), Random::with_seed(0));
    let first = cx.add_new::<Lucky>().unwrap();
    assert_eq!(
        [cx.try_get(first).unwrap().0, cx.new_component::<Lucky>().unwrap().0],
        [expected.u64(), expected.u64()]
    );
    assert_mentions(cx.add_new::<Link>().unwrap_err(), &["`Link`", "`new` hook"]);
    let _held = test.service_mut::<Random>();
    assert_eq!((cx.add_new::<Lucky>().unwrap_err().kind(), cx.all_handles().len()), (ErrorKind::BusyService, 1));
}

#[component]
struct Traitor;

#[hooks]
impl Traitor {
    fn update(&self, this: &This, cx: &Context) {
        cx.remove_component(this.parent().unwrap());
    }

    fn removed(&self, this: &This) {
        note(format_args!("with a parent: {}", this.parent().is_some()));
    }
}

#[test]
fn a_child_that_removes_its_parent_still_hears_of_it_first() {
    let mut test = start(Empty);
    test.cx().add_child(test.cx().add_component(Part(0)), Traitor);
    test.step();
    assert_eq!(notes(), "u0, with a parent: true, r0");
}

#[test]
fn any_draw_levels_are_drawn_from_the_lowest_up_and_those_without_keep_their_order() {
    let random = Random::with_seed(5);
    for _ in 0..30 {
        let mut test = start(Empty);
        let levels = Vec::from_iter((0..20).map(|number| {
            let level = random.chance(0.7).then(|| random.range(0..5));
            test.cx().set_draw_level(test.cx().add_component(Part(number)), level);
            level
        }));
        test.step();
        let drawn = Vec::from_iter(notes().split(", ").filter_map(|it| it.strip_prefix('d')?.parse::<usize>().ok()));
        assert!(drawn.len() == 20 && drawn.iter().filter_map(|&it| Some((levels[it]?, it))).is_sorted());
        assert!(drawn.iter().filter(|&&it| levels[it].is_none()).is_sorted());
    }
}
