use super::*;
use engine::{Added, Removed};

#[game]
#[derive(Default)]
struct Post {
    log: Vec<String>,
}

#[hooks]
impl Post {
    fn late_update(&mut self) {
        self.log.push("late".into());
    }

    #[event]
    fn lit(&mut self, added: &Added<Burning>) {
        self.log.push(format!("+burning {:?}", added.handle()));
    }

    #[event]
    fn doused(&mut self, removed: &Removed<Burning>) {
        self.log.push(format!("-burning {:?}", removed.handle()));
    }

    #[event]
    fn born(&mut self, added: &Added<Health>) {
        self.log.push(format!("+health {:?}", added.handle()));
    }

    #[event]
    fn gone(&mut self, removed: &Removed<Rat>) {
        self.log.push(format!("-rat {:?}", removed.handle()));
    }
}

struct Spark;

#[component(game = Post)]
#[derive(Default)]
struct Fuse {
    next: AnyHandle,
    sparks: u32,
    starts_it: bool,
}

#[hooks]
impl Fuse {
    fn update(&mut self, this: &This, cx: &Context) {
        if std::mem::take(&mut self.starts_it) {
            cx.send(this.handle(), Spark);
        }
    }

    fn late_update(&self, post: &mut Post) {
        if self.next == AnyHandle::default() {
            post.log.push(format!("{} sparks", self.sparks));
        }
    }

    #[event]
    fn burn(&mut self, _: &Spark, cx: &Context) {
        self.sparks += 1;
        cx.send(self.next, Spark);
    }
}

#[test]
fn a_long_chain_of_sends_ends_before_the_next_phase() {
    let mut test = blind(Post::default());
    let mut next = AnyHandle::default();
    for _ in 0..50_000 {
        next = test.cx().add_component(Fuse { next, ..Fuse::default() }).into();
    }
    test.cx().get_mut(next.cast::<Fuse>()).unwrap().starts_it = true;
    assert_eq!(test.step().game().log, ["1 sparks", "late"]);
}

#[test]
fn sends_that_never_end_are_an_error_that_names_the_event() {
    let mut test = blind(Post::default());
    let fuse = test.cx().add_component(Fuse { starts_it: true, ..Fuse::default() });
    test.cx().get_mut(fuse).unwrap().next = fuse.into();
    assert_mentions(test.try_steps(1).unwrap_err(), &["`Spark`", "`emit`"]);
}

#[test]
fn what_is_sent_between_steps_is_in_a_snapshot_and_reaches_only_its_target() {
    let mut test = blind(Post::default());
    let fuses = [(); 2].map(|()| test.cx().add_component(Fuse::default()));
    test.cx().set_enabled(fuses[0], false);
    test.cx().send(fuses[0], Spark);
    let waiting = test.snapshot();
    test.steps(2).restore(&waiting).step();
    assert_eq!(fuses.map(|fuse| test.cx().get(fuse).unwrap().sparks), [1, 0]);
}

#[test]
fn each_coming_and_going_is_told_once_and_a_restore_tells_nothing() {
    let mut test = blind(Post::default());
    let cx = test.cx();
    let [one, other] = [1.0, 1.0].map(|health| rat(health, cx));
    cx.add_part(one, Burning(1.0));
    cx.add_part(one, Burning(2.0));
    cx.add_part(other, Health(5.0));
    assert!(!cx.remove_part::<Burning>(other));
    assert_eq!(test.step().game().log, ["+health #1", "+health #2", "+burning #1", "late"]);

    test.game_mut().log.clear();
    let before = test.snapshot();
    test.cx().remove_component(one);
    assert_eq!(test.step().game().log, ["-burning #1", "-rat #1", "late"]);
    assert_eq!(test.restore(&before).step().game().log, ["late"]);
}
