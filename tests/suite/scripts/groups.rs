//! Scripts that await other scripts, and several things at once.

use super::*;

#[component]
#[derive(Default)]
struct Runner {
    distance: f32,
    is_told_to_stop: bool,
}

#[hooks]
impl Runner {
    #[script]
    async fn lap(&mut self, seconds: f32) -> u32 {
        wait(seconds).await;
        self.distance += 1.0;
        (seconds * 10.0) as u32
    }

    #[script]
    async fn factorial(&self, of: u64) -> u64 {
        steps(1).await;
        if of == 0 { 1 } else { of * Self::factorial(of - 1).await }
    }

    #[script]
    async fn sum_up(&self, cx: &Context) {
        let sum = Self::lap(0.1).await + Self::lap(0.2).await;
        mark(sum, cx);
        note(Self::factorial(20).await);
    }

    #[script]
    async fn together(&mut self, cx: &Context) {
        let (slow, quick, ()) = all((Self::lap(0.5), Self::lap(0.1), steps(2))).await;
        mark(format!("{slow} {quick} {}", self.distance), cx);
        let laps = all(vec![Self::lap(0.2), Self::lap(0.1)]).await;
        mark(format!("{laps:?}"), cx);
    }

    #[script]
    async fn race(&mut self, cx: &Context) {
        match first((Self::lap(1.0), until(|| self.is_told_to_stop), wait(2.0))).await {
            Winner::First(lap) => mark(format!("lap {lap}"), cx),
            Winner::Second(()) => mark("stopped", cx),
            Winner::Third(()) => mark("too late", cx),
        }
        wait(5.0).await;
    }

    #[script]
    async fn coach(&self, pupil: Handle<Runner>, cx: &Context) {
        let lap = Self::lap(0.5).on(pupil).await;
        mark(format!("{lap:?}"), cx);
    }

    #[script]
    async fn relay(&self, this: &This, cx: &Context) {
        cx.start(Self::wait_for(this.start(Self::together())).on(cx.downcast(this.handle()).unwrap())).await;
        note("handed over");
    }

    #[script]
    async fn wait_for(&self, other: ScriptHandle, cx: &Context) {
        other.await;
        mark("over", cx);
    }
}

#[test]
fn a_call_and_its_return_take_no_time_and_a_script_can_call_itself() {
    playing(Runner::sum_up()).0.steps(100);
    assert_eq!(notes(), "3@19, 2432902008176640000");
}

#[test]
fn all_gives_each_output_in_order_when_the_slowest_has_ended() {
    playing(Runner::together()).0.steps(100);
    assert_eq!(notes(), "5 1 2@31, [2, 1]@43");
}

#[test]
fn first_cancels_the_scripts_that_have_lost() {
    playing(Runner::race()).0.steps(100);
    assert_eq!(notes(), "lap 10@61");
    let (mut test, ..) = playing(Runner::race());
    test.steps(60).component_mut::<Runner>().is_told_to_stop = true;
    assert_eq!(test.steps(100).component::<Runner>().distance, 0.0);
    assert_eq!((notes(), test.cx().scripts().len()), ("stopped@61".into(), 1));
}

#[test]
fn a_script_of_another_component_gives_none_if_that_is_removed() {
    for (is_removed, expected) in [(false, "Some(5)@31"), (true, "None@11")] {
        let mut test = setup(Empty).without_drawing().start();
        let [coach, pupil] = [(); 2].map(|()| test.cx().add_component(Runner::default()));
        test.cx().start(Runner::coach(pupil).on(coach));
        if is_removed {
            test.steps(10).cx().remove_component(pupil);
        }
        test.steps(40);
        assert_eq!(notes(), expected);
    }
}

#[test]
fn awaiting_a_handle_ends_when_that_script_is_cancelled() {
    let (mut test, owner, race) = playing(Runner::race());
    test.cx().start(Runner::wait_for(race).on(owner));
    race.cancel(test.steps(10).cx());
    test.steps(100);
    assert_eq!(notes(), "over@11");
}

#[test]
fn a_script_can_start_others_which_begin_in_the_same_step() {
    playing(Runner::relay()).0.steps(100);
    assert_eq!(notes(), "5 1 2@31, [2, 1]@43, over@44, handed over");
}
