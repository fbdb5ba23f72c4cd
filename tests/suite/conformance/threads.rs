use crate::support::*;

#[game]
#[derive(Default)]
struct Inbox(Vec<(usize, u32)>);

#[component]
struct Posted;

#[hooks]
impl Posted {
    fn update(&self) {
        note("updated");
    }
}

#[test]
fn a_million_actions_from_eight_threads_keep_their_order_and_frames_end_while_more_are_posted() {
    const THREADS: usize = 8;
    const ROUNDS: u32 = 10;
    const EACH: u32 = 12_500;
    let mut test = setup(Inbox::default()).without_drawing().start();
    let (game, home) = (test.service::<GameThread>().clone(), std::thread::current().id());
    let turn = std::sync::Arc::new(std::sync::Barrier::new(THREADS + 1));
    for thread in 0..THREADS {
        let (game, turn) = (game.clone(), turn.clone());
        std::thread::spawn(move || {
            for round in 0..ROUNDS {
                turn.wait();
                for n in round * EACH..(round + 1) * EACH {
                    game.post(move |cx| {
                        assert_eq!(std::thread::current().id(), home);
                        cx.get_service_mut::<Inbox>().map(|mut inbox| inbox.0.push((thread, n)))
                    });
                }
                turn.wait();
            }
        });
    }
    // Each round is posted while the queue is being run, and has to wait for the next frame.
    for round in 0..ROUNDS {
        let turn = turn.clone();
        game.post(move |_| _ = [turn.wait(), turn.wait()]);
        assert_eq!(test.step().game().0.len(), THREADS * (round * EACH) as usize);
    }
    test.step();
    for thread in 0..THREADS {
        assert!(test.game().0.iter().filter(|entry| entry.0 == thread).map(|entry| entry.1).eq(0..ROUNDS * EACH));
    }
}

#[test]
fn that_frames_updates_see_what_an_action_added_even_while_hidden() {
    let mut test = start(Empty);
    test.service::<GameThread>().post(|cx| _ = cx.add_component(Posted));
    test.set_hidden(true).step();
    assert_eq!(notes(), "updated");
}

#[test]
fn an_action_that_fails_is_logged_and_the_rest_still_run() {
    let mut test = start(Inbox::default());
    let game = test.service::<GameThread>().clone();
    game.post(|cx| cx.call(|_: &mut Inbox| -> () { panic!("boom") }));
    game.post(|_| Err("no luck"));
    game.post(|cx| cx.call(|_: &mut Inbox| note("ran")));
    assert!(!test.step().has_ended());
    assert_eq!(notes(), "ERROR: in `GameThread::post`: panicked: boom, ERROR: in `GameThread::post`: no luck, ran");
}

#[test]
fn an_action_posted_by_an_action_waits_a_frame_and_posting_after_the_end_is_false() {
    let mut test = start(Empty);
    let (game, again) = (test.service::<GameThread>().clone(), test.service::<GameThread>().clone());
    assert!(game.post(move |_| note(again.post(|_| note("second")))));
    test.frame(ms(100));
    assert_eq!(notes(), "true");
    test.step();
    assert_eq!(notes(), "second");
    test.finish().unwrap();
    assert!(!game.post(|_| note("late")));
}
