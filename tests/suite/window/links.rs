use super::*;
use std::process::Command;

/// The path of a temporary folder on macOS is too long for a socket, and the games would all fall back to one folder.
fn new_home() -> TempDir {
    let home = if cfg!(target_os = "macos") { TempDir::new_in("/tmp") } else { tempdir() };
    home.unwrap()
}

fn probe(program: impl AsRef<Path>, home: &Path) -> Command {
    let mut probe = command(program.as_ref(), home);
    probe.envs([("PROBE_LINKS", "1"), ("ENGINE_OFFSCREEN", "1")]);
    probe
}

fn running(home: &Path) -> Process {
    let mut process = Process::start(&mut probe(PROBE, home));
    process.expect("started");
    process
}

fn socket_in(home: &Path) -> PathBuf {
    let list = |folder: &Path| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folder = list(home).find(|path| path.to_string_lossy().contains("game-links")).unwrap();
    list(&folder).find(|path| path.extension().is_some_and(|it| it == "sock")).unwrap()
}

#[test]
fn a_second_process_hands_its_link_over_and_exits() {
    let home = new_home();
    let mut first = Process::start(probe(PROBE, home.path()).arg("probe://start"));
    assert_eq!(first.expect("link "), r#"["start"]"#);
    assert_eq!(Process::start(probe(PROBE, home.path()).arg("probe://join/$(x);`y`")).succeed(), "");
    assert_eq!(first.expect("link "), r#"["join", "$(x);`y`"]"#);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let folder = socket_in(home.path()).parent().unwrap().metadata().unwrap();
        assert_eq!(folder.permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn a_socket_left_by_a_crash_does_no_harm() {
    let home = new_home();
    drop(running(home.path()));
    assert!(socket_in(home.path()).exists());
    let mut next = Process::start(probe(PROBE, home.path()).arg("probe://one"));
    next.expect(r#"link ["one"]"#);
    Process::start(probe(PROBE, home.path()).arg("probe://two")).succeed();
    next.expect(r#"link ["two"]"#);
}

#[test]
fn instances_that_start_at_once_agree_on_one() {
    let home = new_home();
    let mut all: Vec<_> =
        (0..5).map(|n| Process::start(probe(PROBE, home.path()).arg(format!("probe://{n}")))).collect();
    wait_until("four have left", || {
        all.retain_mut(Process::is_running);
        (all.len() == 1).then_some(())
    });
    let mut links: Vec<_> = (0..5).map(|_| all[0].expect("link ")).collect();
    links.sort();
    assert_eq!(links.concat(), r#"["0"]["1"]["2"]["3"]["4"]"#);
}

#[cfg(unix)]
#[test]
fn rubbish_on_the_socket_is_refused_and_links_still_arrive() {
    use std::{io::Write, os::unix::net::UnixStream};
    let home = new_home();
    let mut game = running(home.path());
    let long = format!("probe://{}", "x".repeat(9000));
    for rubbish in [&b"\xff\xfe"[..], b"file:///etc/passwd", long.as_bytes()] {
        UnixStream::connect(socket_in(home.path())).unwrap().write_all(rubbish).unwrap();
        game.expect("a link was refused");
    }
    let _silent = UnixStream::connect(socket_in(home.path())).unwrap();
    Process::start(probe(PROBE, home.path()).arg("probe://fine")).succeed();
    assert_eq!(game.expect("link ["), r#""fine"]"#);
    assert_mentions(Process::start(probe(PROBE, home.path()).arg(long)).finish().1, &["longer than 8192 bytes"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11 and xdg-open")]
fn xdg_open_reaches_and_starts_a_game_in_an_awkward_folder() {
    let (desktop, installed) = (Desktop::start(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let program = installed.path().join("my \"best\" game's 100%u $HOME/probe");
    std::fs::create_dir(program.parent().unwrap()).unwrap();
    std::fs::hard_link(PROBE, &program).unwrap();
    let open = |link: &str, file: &Path| {
        let mut xdg_open = desktop.command("xdg-open");
        Process::start(
            xdg_open.arg(link).envs([("PROBE_LINKS", "1"), ("ENGINE_OFFSCREEN", "1")]).env("PROBE_LINK_FILE", file),
        )
        .succeed()
    };
    let (mut game, received) = (Process::start(&mut probe(&program, desktop.home())), desktop.home().join("link.txt"));
    game.send("register");
    game.expect("did register");
    let entry = desktop.home().join(".local/share/applications/probe-links.desktop");
    Process::start(desktop.command("desktop-file-validate").arg(&entry)).succeed();
    open("probe://join/abc", &received);
    assert_eq!(game.expect("link "), r#"["join", "abc"]"#);
    game.send("exit");
    game.succeed();

    open("probe://cold/start", &received);
    assert_eq!(std::fs::read_to_string(&received).unwrap(), "probe://cold/start");

    let mut game = running(desktop.home());
    game.send("unregister");
    game.expect("did unregister");
    assert!(!entry.exists() && desktop.run("xdg-mime query default x-scheme-handler/probe").is_empty());
}
