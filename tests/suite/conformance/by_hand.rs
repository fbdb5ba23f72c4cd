use crate::support::*;
use engine::hooks::{self, ComponentHooks, GameHooks, ServiceHooks};

struct Handmade;
struct Tally(u32);
struct Counter;

impl Game for Handmade {
    fn options() -> Options {
        Options::new().title("By hand")
    }

    fn hooks(hooks: &mut GameHooks<Self>) {
        hooks.configure(|_, services| _ = services.add(Tally(0)));
        hooks.on(hooks::Initialize, |_: &mut Self, cx: &Context| _ = cx.add_component(Counter));
    }
}

impl Tally {
    fn add(&mut self, amount: &u32, window: &Window) {
        self.0 += amount;
        note(window.title());
    }
}

impl Service for Tally {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.on_event(Self::add);
    }
}

impl Counter {
    fn draw(&self, tally: &Tally, canvas: &mut Canvas, this: &This) {
        note(format_args!("{} {} {}", tally.0, canvas.size(), this.draw_order()));
    }
}

impl Component for Counter {
    const DRAW_ORDER: i32 = 3;

    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.on(hooks::Draw, Self::draw).on(hooks::Update, |_: &Self, cx: &Context| cx.emit(5_u32));
    }
}

#[test]
fn the_traits_can_be_implemented_by_hand() {
    capture_log();
    engine::run(Handmade, small().offscreen(true).frames(2)).unwrap();
    assert_eq!(notes(), "0 [64, 64] 3, By hand, 5 [64, 64] 3");
}
