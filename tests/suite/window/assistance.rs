//! The UI with a real input method, and on the bus that screen readers use.

use super::*;

fn form_on(desktop: Desktop, variables: &[(&str, &str)]) -> Session {
    let probe = Process::start(desktop.command(PROBE).envs(variables.iter().copied()));
    let mut session = Session { window: desktop.focus(&probe), probe, desktop };
    session.tell("form");
    session
}

#[test]
fn japanese_is_composed_in_a_text_field() {
    let desktop = Desktop::start();
    let settings = desktop.home().join("uim.scm");
    std::fs::write(&settings, "(define default-widget_anthy_utf8_input_mode 'action_anthy_utf8_hiragana)").unwrap();
    // An input method serves no program in the C locale, and a Japanese one need not be installed.
    std::os::unix::fs::symlink("/usr/lib/locale/C.utf8", desktop.home().join("ja_JP.UTF-8")).unwrap();
    let home = desktop.home().display().to_string();
    let variables = [("XMODIFIERS", "@im=uim"), ("LC_ALL", "ja_JP.UTF-8"), ("LOCPATH", &home)];
    let mut uim = desktop.command("uim-xim");
    uim.arg("--engine=anthy-utf8").envs(variables).env("LIBUIM_USER_SCM_FILE", settings);
    let _server = Process::start(&mut uim);
    wait_until("the input method is there", || desktop.run("xprop -root XIM_SERVERS").contains("uim").then_some(()));
    let mut session = form_on(desktop, &variables);
    let wait_for = |session: &mut Session, text: &str| {
        wait_until(text, || session.tell("field").contains(&format!("field {text}\n")).then_some(()))
    };
    // The window asks for the input method a frame after the field appears, and is given it in the next.
    let frames = session.counts()[1];
    wait_until("frames have passed", || (session.counts()[1] > frames + 30).then_some(()));
    for (key, shown) in [("s", "s"), ("e", "せ"), ("k", "せk"), ("a", "せか"), ("i", "せかい")] {
        session.run(&format!("xdotool key {key}"));
        wait_for(&mut session, shown);
    }
    session.run("xdotool key space");
    wait_for(&mut session, "世界");
    session.run("xdotool key Return");
    assert_eq!(session.probe.expect("name "), "世界");
}

#[test]
fn a_screen_reader_finds_the_widgets_and_presses_one() {
    let desktop = Desktop::start();
    let mut bus = Process::start(desktop.command("dbus-daemon").args(["--session", "--print-address", "--nofork"]));
    let address = format!("unix:{}", bus.expect("unix:"));
    let mut session = form_on(desktop, &[("DBUS_SESSION_BUS_ADDRESS", &address)]);
    let mut reader = session.desktop.command("/usr/bin/python3");
    reader
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/probes/screen_reader.py"))
        .env("DBUS_SESSION_BUS_ADDRESS", &address);
    assert_mentions(Process::start(&mut reader).succeed(), &["frame Probe", "entry Name focused", "button Done"]);
    session.probe.expect("pressed Done");
}

#[test]
fn shortcuts_follow_the_layout_of_a_real_keyboard() {
    // X11's numbers for the places of Z, Y and W on a US keyboard.
    for (layout, undo_key) in [("de", 29), ("fr", 25), ("ru", 52), ("us", 52)] {
        let mut session = form_on(Desktop::start(), &[]);
        session.run(&format!("setxkbmap {layout}"));
        session.tell("copy pasted");
        session.counts_over(5);
        session.run("xdotool keydown 50 key 118 keyup 50");
        assert_eq!(session.probe.expect("name "), "pasted", "{layout}");
        session.run(&format!("xdotool keydown 37 key {undo_key} keyup 37"));
        assert_eq!(session.probe.expect("name "), "", "{layout}");
    }
}
