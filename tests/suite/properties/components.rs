//! Every hook of every component adds, removes, reorders and looks up at random, while a plain list says who is next.

use super::*;
use std::{cell::RefCell, collections::VecDeque};

#[derive(Clone, Copy, Default)]
struct Entry {
    handle: AnyHandle,
    is_late: bool,
    started: bool,
    attached: bool,
    removed: bool,
    told_of_removal: bool,
    disabled: bool,
    hidden: bool,
    is_drawing: bool,
    order: i32,
}

struct Model {
    random: Random,
    /// In the order added.
    all: Vec<Entry>,
    running: Vec<usize>,
    /// Who is still to be called in this phase, unless removed or switched off by then.
    due: VecDeque<usize>,
    calls: usize,
}

thread_local! {
    static MODEL: RefCell<Model> = RefCell::new(Model::new(Random::with_seed(0)));
}

fn model<R>(look: impl FnOnce(&mut Model) -> R) -> R {
    MODEL.with_borrow_mut(look)
}

impl Model {
    fn new(random: Random) -> Self {
        Self { random, all: Vec::new(), running: Vec::new(), due: VecDeque::new(), calls: 0 }
    }

    fn expect_in_order<K: Ord>(&mut self, key: fn(&Entry) -> K) {
        self.due = (0..self.all.len()).filter(|&id| self.all[id].attached && !self.all[id].removed).collect();
        self.due.make_contiguous().sort_by_key(|&id| key(&self.all[id]));
    }

    fn next(&mut self, is_off: fn(&Entry) -> bool) -> Option<usize> {
        self.calls += 1;
        std::iter::from_fn(|| self.due.pop_front()).find(|&id| !self.all[id].removed && !is_off(&self.all[id]))
    }
}

/// Held by the hooks of `Late`, so that starting or removing one of those often has to wait.
#[service(game = Stage)]
#[derive(Default)]
struct Token;

macro_rules! actors {
    ($($name:ident($order:literal $(, $token:ty)?);)*) => {$(
        #[component(update_order = $order, game = Stage)]
        struct $name(usize);

        #[hooks]
        impl $name {
            fn initialize(&self, cx: &Context, this: &This $(, _: $token)?) {
                model(|model| {
                    assert!(!model.all[self.0].started && !model.all[self.0].removed);
                    (model.all[self.0].started, model.all[self.0].handle) = (true, this.handle());
                });
                act(Some((self.0, this)), cx);
                model(|model| model.all[self.0].attached = true);
            }

            fn update(&mut self, cx: &Context, this: &This $(, _: $token)?) {
                assert_eq!(model(|model| model.next(|it| it.disabled)), Some(self.0));
                act(Some((self.0, this)), cx);
            }

            fn draw(&self, cx: &Context, this: &This) {
                assert_eq!(model(|model| model.next(|it| it.hidden)), Some(self.0));
                model(|model| model.all[self.0].is_drawing = true);
                act(Some((self.0, this)), cx);
                model(|model| model.all[self.0].is_drawing = false);
            }

            fn removed(&self, cx: &Context $(, _: $token)?) {
                let entry = model(|model| model.all[self.0]);
                assert!(entry.started && entry.removed && !entry.told_of_removal);
                model(|model| model.all[self.0].told_of_removal = true);
                act(None, cx);
            }
        }
    )*};
}
actors! {
    Early(0);
    Late(1, &mut Token);
}

fn add(cx: &Context) {
    let (id, is_late) = model(|model| {
        model.all.push(Entry { is_late: model.random.chance(0.5), ..Entry::default() });
        (model.all.len() - 1, model.all[model.all.len() - 1].is_late)
    });
    let handle = if is_late { cx.add_component(Late(id)).into() } else { cx.add_component(Early(id)).into() };
    model(|model| model.all[id].handle = handle);
    let entry = model(|model| model.all[id]);
    assert!(is_late || entry.attached, "nothing made it wait");
    assert_eq!(cx.has_component(handle), entry.attached && !entry.removed);
}

/// Of the hooks that can be waiting for another, only `initialize` and `draw` take `&self`.
fn look_up(me: Option<usize>, cx: &Context) {
    let (all, running) = model(|model| (model.all.clone(), model.running.clone()));
    let is_adding = |id: usize| all[id].started && !all[id].attached && me != Some(id);
    let is_there = |id: &usize| !all[*id].removed && (all[*id].attached || is_adding(*id));
    let free = |late| (0..all.len()).filter(is_there).filter(|id| all[*id].is_late == late).collect::<Vec<_>>();
    let mut early = free(false);
    early.retain(|id| !running.contains(id) || is_adding(*id) || (all[*id].is_drawing && me != Some(*id)));
    let mut late = free(true);
    late.retain(|id| !running.contains(id));
    assert_eq!(Vec::from_iter(cx.components::<Early>().map(|it| it.0)), early);
    assert_eq!(Vec::from_iter(cx.components_mut::<Late>().map(|it| it.0)), late);
    for (id, entry) in all.iter().enumerate() {
        assert_eq!(cx.has_component(entry.handle), is_there(&id));
        assert_eq!(cx.get(entry.handle.cast::<Early>()).map(|it| it.0), early.contains(&id).then_some(id));
    }
}

fn act(me: Option<(usize, &This)>, cx: &Context) {
    model(|model| model.running.extend(me.map(|me| me.0)));
    while let Some((choice, id, on)) = model(|Model { random, all, .. }| {
        // Half of the time it is the oldest that is left, as in most games.
        let id =
            all.iter().position(|it| !it.removed).filter(|_| random.chance(0.5)).unwrap_or(random.range(0..all.len()));
        (random.chance(0.3) && !all.is_empty()).then(|| (random.range(0..9), id, random.chance(0.7)))
    }) {
        let Entry { handle, removed, .. } = model(|model| model.all[id]);
        let order = model(|model| model.random.range(-2..=2));
        let change = |id: usize, change: &dyn Fn(&mut Entry)| model(|model| change(&mut model.all[id]));
        match (choice, me) {
            (0..=2, _) if model(|model| model.all.iter().filter(|it| !it.removed).count() < 30) => add(cx),
            (3, _) => {
                change(id, &|it| it.removed = true);
                assert_eq!(cx.remove_component(handle), !removed);
            }
            (4, Some((own, this))) => {
                change(own, &|it| it.removed = true);
                this.remove();
            }
            (5, _) => {
                change(id, &|it| it.order = order);
                cx.set_draw_order(handle, order);
            }
            (6, _) => {
                change(id, &|it| it.hidden = !on);
                cx.set_visible(handle, on);
            }
            (7, _) => {
                change(id, &|it| it.disabled = !on);
                cx.set_enabled(handle, on);
            }
            _ => look_up(me.map(|me| me.0), cx),
        }
    }
    model(|model| model.running.truncate(model.running.len() - usize::from(me.is_some())));
}

#[game]
struct Stage;

#[hooks]
impl Stage {
    fn update(&self, cx: &Context) {
        model(|model| model.expect_in_order(|it| it.is_late));
        add(cx);
        act(None, cx);
    }

    fn late_update(&self, cx: &Context) {
        assert_eq!(model(|model| model.next(|it| it.disabled)), None);
        act(None, cx);
    }

    fn draw(&self, cx: &Context) {
        model(|model| model.expect_in_order(|it| it.order));
        act(None, cx);
    }

    fn end_frame(&self) {
        assert_eq!(model(|model| model.next(|it| it.hidden)), None);
        assert!(model(|model| model.all.iter().all(|it| if it.removed {
            it.told_of_removal == it.started
        } else {
            it.attached
        })));
    }
}

#[test]
fn any_changes_from_inside_any_hook_keep_the_rules_of_components() {
    for_seeds(40, |random| {
        MODEL.set(Model::new(random.clone()));
        let mut test = start(Stage);
        (0..40).for_each(|_| _ = test.frame(frame_time(random)));
        let counted = test.cx().reflect().component_types().map(|kind| kind.count()).sum::<usize>();
        assert_eq!(counted, model(|model| model.all.iter().filter(|it| !it.removed).count()));
        assert!(model(|model| model.calls) > 500);
    });
}
