use super::*;

/// What the probe printed of the player's doings.
fn doings(output: &str) -> Vec<&str> {
    let is_doing = |line: &&str| ["key", "typed", "clicked", "resized", "link"].iter().any(|it| line.starts_with(it));
    output.lines().filter(is_doing).collect()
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
    let header = "engine-replay 1\ngame probe\nseed 0\ntime Fixed 60\nwindow 320 200 1\noffscreen false\nmonitors\n";
    std::fs::write(folder.path().join("run"), header.to_owned() + &"16666667\n".repeat(60 * 600)).unwrap();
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
