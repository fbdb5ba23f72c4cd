//! Cancelling, pausing and skipping, and what a script's owner does to it.

use super::*;

#[component]
#[derive(Default)]
struct Clockwork {
    ticks: u32,
    hand: f32,
}

#[hooks]
impl Clockwork {
    #[script]
    async fn tick(&mut self) {
        wait(0.1).await;
        self.ticks += 1;
    }

    #[script]
    async fn run(&self) {
        loop {
            Self::tick().await;
        }
    }

    #[script]
    async fn strike(&self, seconds: f32, word: &'static str) {
        wait(seconds).await;
        note(word);
    }

    #[script]
    async fn show(&mut self, keys: &Keyboard) {
        all((Self::strike(3.0, "late"), Self::strike(1.0, "early"), tween(&mut self.hand, 9.0, 2.0))).await;
        say("Passed over").await;
        note(self.hand);
        until(|| keys.is_down(Key::A)).await;
        wait(60.0).await;
        note("end");
    }

    #[script]
    async fn leave(&self, this: &This) {
        this.remove();
        note("removed");
        steps(1).await;
        note("too late");
    }
}

fn ticks_in(test: &mut TestGame<Empty>, steps: u64) -> u32 {
    test.component_mut::<Clockwork>().ticks = 0;
    test.steps(steps).component::<Clockwork>().ticks
}

#[test]
fn a_script_stands_still_with_what_it_awaits_and_goes_on_where_it_was() {
    type Switch = fn(bool, Handle<Clockwork>, ScriptHandle, &Context);
    let switches: [Switch; 3] = [
        |is_on, _, script, cx| if is_on { script.resume(cx) } else { script.pause(cx) },
        |is_on, owner, _, cx| cx.set_enabled(owner, is_on),
        |is_on, _, _, cx| if is_on { cx.resume() } else { cx.pause() },
    ];
    for (number, switch) in switches.into_iter().enumerate() {
        let (mut test, owner, script) = playing(Clockwork::run());
        switch(false, owner, script, test.steps(3).cx());
        assert_eq!(ticks_in(&mut test, 100), 0, "{number}");
        assert!(script.is_running(test.cx()) && test.cx().scripts().iter().all(|it| it.stands_still));
        switch(true, owner, script, test.cx());
        assert_eq!([3, 1, 60].map(|steps| ticks_in(&mut test, steps)), [0, 1, 10], "{number}");
    }
}

#[test]
fn a_script_can_ask_to_go_on_in_a_pause() {
    let (mut test, ..) = playing(Clockwork::run().also_when_paused());
    test.step().cx().pause();
    assert_eq!(ticks_in(&mut test, 60), 10);
}

#[test]
fn a_pause_leaves_no_trace_in_the_scripts() {
    let checksums = [0, 7].map(|paused_steps| {
        let (mut test, ..) = playing(Clockwork::run());
        test.steps(3).cx().pause();
        test.steps(paused_steps).cx().resume();
        test.step().checksum()
    });
    assert_eq!(checksums[0], checksums[1]);
}

#[test]
fn cancelling_and_losing_the_owner_end_what_it_awaits_too() {
    type End = fn(Handle<Clockwork>, ScriptHandle, &Context);
    let ends: [End; 3] = [
        |_, script, cx| script.cancel(cx),
        |owner, _, cx| cx.cancel_scripts(owner),
        |owner, _, cx| _ = cx.remove_component(owner),
    ];
    for end in ends {
        let (mut test, owner, script) = playing(Clockwork::run());
        assert_eq!(test.steps(3).cx().scripts().len(), 2);
        end(owner, script, test.cx());
        assert!(!script.is_running(test.cx()) && test.cx().scripts().is_empty());
        test.cx().add_component(Clockwork::default());
        assert!(test.steps(30).cx().components::<Clockwork>().all(|it| it.ticks == 0));
    }
}

#[test]
fn a_script_that_removes_its_owner_runs_until_it_next_waits() {
    playing(Clockwork::leave()).0.steps(5);
    assert_eq!(notes(), "removed");
}

#[test]
fn a_skip_runs_all_the_code_in_its_order_and_waits_only_for_a_condition() {
    let (mut test, _, script) = playing(Clockwork::show());
    script.skip(test.steps(5).cx());
    test.steps(2);
    assert_eq!(notes(), "early, late, 9");
    test.press(Key::A).step();
    assert_eq!((notes(), script.is_running(test.cx())), ("end".into(), false));
}

#[test]
fn skipping_a_script_that_has_no_end_gives_up_with_a_warning() {
    let (mut test, _, script) = playing(Clockwork::run());
    script.skip(test.step().cx());
    test.step();
    assert_mentions(notes(), &["WARN", "Clockwork::run", "plays on"]);
    assert_eq!(ticks_in(&mut test, 60), 10);
}

#[service]
#[derive(Default)]
struct Bell(u32);

#[hooks]
impl Bell {
    #[script]
    async fn ring(&mut self) -> u32 {
        steps(2).await;
        self.0 += 1;
        self.0
    }
}

#[game]
struct Tower(u32);

#[hooks]
impl Tower {
    fn initialize(&self, cx: &Context) {
        cx.start(Self::noon());
    }

    #[script]
    async fn noon(&mut self) {
        for _ in 0..12 {
            self.0 += Bell::ring().await;
        }
    }
}

#[test]
fn games_and_services_have_scripts_too() {
    let mut test = setup(Tower(0)).without_drawing().start();
    assert_eq!(test.steps(3).assert_rewinds(30).game().0, 78);
}

#[test]
fn a_restore_takes_away_scripts_that_were_started_since_and_brings_back_those_that_ended() {
    let mut test = setup(Empty).without_drawing().start();
    let owner = test.cx().add_component(Clockwork::default());
    let before = test.step().snapshot();
    let script = test.cx().start(Clockwork::run().on(owner));
    let during = test.steps(3).snapshot();
    assert_eq!(ticks_in(test.restore(&before), 60), 0);
    script.cancel(test.restore(&during).cx());
    assert_eq!(ticks_in(test.restore(&during), 60), 10);
}
