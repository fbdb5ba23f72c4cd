use super::*;

/// What the probe printed of the player's doings.
fn doings(output: &str) -> Vec<&str> {
    let is_doing = |line: &&str| ["key", "typed", "clicked", "resized", "link"].iter().any(|it| line.starts_with(it));
    output.lines().filter(is_doing).collect()
}

fn idle_replay(size: &str, frames: usize) -> String {
    let header =
        format!("engine-replay 1\ngame probe\nseed 0\ntime Fixed 60\nwindow {size} 1\noffscreen false\nmonitors\n");
    header + &"16666667\n".repeat(frames)
}

#[test]
fn a_killed_games_recording_plays_offscreen_and_in_a_window_with_its_links() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run").display().to_string();
    let mut session = Session::start(&[("ENGINE_RECORD", &file), ("PROBE_LINKS", "1")]);
    session.run("xdotool key a mousemove --window $W 30 40 click 1 windowsize $W 400 300");
    let mut live = session.probe.read_through("resized to [400, 300]");
    Process::start(session.desktop.command(PROBE).env("PROBE_LINKS", "1").arg("probe://join/7")).succeed();
    live.extend(session.probe.read_through("link"));
    session.counts_over(30);
    let Session { probe, desktop, .. } = session;
    drop(probe);

    let (live, shot) = (live.join("\n"), folder.path().join("last.png"));
    let mut replay = desktop.command(PROBE);
    replay.envs([("ENGINE_REPLAY", &*file), ("PROBE_LINKS", "1")]).env("ENGINE_SCREENSHOT", &shot);
    let mut pictures = Vec::new();
    for offscreen in ["1", "0"] {
        let output = Process::start(replay.env("ENGINE_OFFSCREEN", offscreen)).succeed();
        assert!(doings(&output).ends_with(&doings(&live)) && doings(&live).len() >= 5, "{output}\n\n{live}");
        pictures.push(Image::decode(&std::fs::read(&shot).unwrap()).unwrap());
    }
    assert!(pictures[0] == pictures[1] && pictures[0].size() == uvec2(400, 300));
}

#[test]
fn a_replay_in_a_window_is_shown_ignores_the_keyboard_and_can_be_closed() {
    let (desktop, folder) = (Desktop::start(), tempdir().unwrap());
    std::fs::write(folder.path().join("run"), idle_replay("320 200", 60 * 600)).unwrap();
    let probe = Process::start(desktop.command(PROBE).env("ENGINE_REPLAY", folder.path().join("run")));
    let window = desktop.focus(&probe);
    desktop.run(&format!("xdotool key a windowsize {window} 640 400"));
    wait_until("the frame fills the larger window", || {
        let picture = desktop.screenshot(&window);
        (picture.pixel(36, 16) == Some(Color::RED) && picture.pixel(630, 390) == Some(Color::BLUE)).then_some(())
    });
    desktop.run("wmctrl -c Probe");
    assert_eq!(doings(&probe.succeed()), [""; 0]);
}

#[test]
fn the_timeline_seeks_in_a_replay_steps_either_way_and_lets_the_viewer_take_over() {
    let (desktop, folder) = (Desktop::start(), tempdir().unwrap());
    std::fs::write(folder.path().join("run"), idle_replay("800 480", 20_000)).unwrap();
    let mut probe = desktop.command(PROBE);
    probe
        .env("ENGINE_REPLAY", folder.path().join("run"))
        .envs([("ENGINE_INSPECTOR", "1"), ("PROBE_TELLS_FRAMES", "1")]);
    let mut probe = Process::start(&mut probe);
    let window = desktop.focus(&probe);
    probe.expect("drew step 5");
    // The inspector learns what the pointer is over from a frame that it has drawn.
    let click = |probe: &mut Process, x: u32, y: u32| {
        desktop.run(&format!("xdotool mousemove --window {window} {x} {y}"));
        next_steps_drawn(probe);
        desktop.run("xdotool click 1");
    };
    // Clicks, and gives the step on which the picture then rests.
    let mut rest_after = |x: u32, y: u32, is_expected: &dyn Fn(u32) -> bool| {
        click(&mut probe, x, y);
        wait_until("the picture rests there", || {
            let steps = next_steps_drawn(&mut probe);
            Some(steps[0]).filter(|&step| is_expected(step) && steps == [step; 5])
        })
    };
    let late = rest_after(690, 404, &|step| (14_000..16_000).contains(&step));
    rest_after(428, 427, &|step| step == late - 1);
    rest_after(486, 427, &|step| step == late);
    rest_after(486, 427, &|step| step == late + 1);
    let early = rest_after(500, 404, &|step| (4_000..6_000).contains(&step));

    click(&mut probe, 540, 450);
    wait_until("the game goes on", || (next_steps_drawn(&mut probe)[0] > early + 20).then_some(()));
    desktop.run("xdotool key F12");
    next_steps_drawn(&mut probe);
    desktop.run("xdotool key a");
    probe.expect("key A");
}

/// The steps that the next five frames show.
fn next_steps_drawn(probe: &mut Process) -> [u32; 5] {
    probe.read_waiting();
    std::array::from_fn(|_| probe.expect("drew step ").parse().unwrap())
}
