mod gallery;

use engine_tests::{Desktop, Process, count_pixels, wait_until};
use std::time::Duration;

const HOST_LOOP: &str = env!("CARGO_BIN_EXE_host_loop");

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn a_hosted_loop_turns_the_ship_by_its_time_and_makes_no_jump_after_being_detached() {
    let desktop = Desktop::start();
    let host = Process::start(&mut desktop.command(HOST_LOOP));
    let window = desktop.focus(&host);
    let read = |until: &dyn Fn(f32, f32, bool) -> bool| {
        wait_until("the title says so", || {
            let title = desktop.run(&format!("xdotool getwindowname {window}"));
            let numbers: Vec<f32> = title.split(' ').filter_map(|word| word.parse().ok()).collect();
            let [degrees, seconds] = numbers.try_into().ok()?;
            until(degrees, seconds, title.ends_with("true")).then_some((degrees, seconds))
        })
    };
    desktop.run("xdotool keydown d");
    let from = read(&|degrees, _, _| degrees > 0.0);
    let to = read(&|_, seconds, _| seconds > from.1 + 0.5);
    assert!(((to.0 - from.0) / (to.1 - from.1) - 180.0).abs() < 1.0, "{from:?} {to:?}");

    desktop.run("xdotool key space");
    let detached = read(&|_, _, attached| !attached);
    desktop.run("xdotool keyup d");
    std::thread::sleep(Duration::from_millis(600));
    assert_eq!(read(&|_, _, _| true), detached);
    let attaching = std::time::Instant::now();
    desktop.run("xdotool key space");
    let attached = read(&|_, seconds, _| seconds > detached.1);
    assert!(attached.0 == detached.0 && attached.1 - detached.1 <= attaching.elapsed().as_secs_f32());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn a_hosted_game_draws_in_the_hosts_window_and_makes_no_jump_after_being_detached() {
    let desktop = Desktop::start();
    let mut host = Process::start(&mut desktop.command(env!("CARGO_BIN_EXE_host_game")));
    let window = desktop.focus(&host);
    wait_until("it draws", || {
        (count_pixels(&desktop.screenshot(&window), |it| it == [255, 255, 0, 255]) > 1000).then_some(())
    });
    let mut toggle = || {
        desktop.run("xdotool key space");
        host.expect(", at ").parse::<f32>().unwrap()
    };
    let detached = toggle();
    std::thread::sleep(Duration::from_millis(600));
    let attaching = std::time::Instant::now();
    assert_eq!(toggle(), detached);
    assert!(toggle() - detached <= attaching.elapsed().as_secs_f32() + 2.0 / 60.0);
    desktop.run("wmctrl -c host's");
    host.succeed();
}
