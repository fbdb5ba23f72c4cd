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
    std::fs::write(
        desktop.home().join(".uim"),
        "(define default-widget_anthy_utf8_input_mode 'action_anthy_utf8_hiragana)",
    )
    .unwrap();
    let mut uim = desktop.command("uim-xim");
    let _server = Process::start(uim.args(["--engine=anthy-utf8"]).env("LC_ALL", "C.UTF-8"));
    wait_until("the input method is there", || desktop.run("xprop -root XIM_SERVERS").contains("uim").then_some(()));
    let mut session = form_on(desktop, &[("XMODIFIERS", "@im=uim"), ("LC_ALL", "C.UTF-8")]);
    let wait_for = |session: &mut Session, text: &str| {
        wait_until(text, || session.tell("field").contains(&format!("field {text}\n")).then_some(()))
    };
    // A frame has to pass, in which the window asks for the input method.
    (0..5).for_each(|_| wait_for(&mut session, ""));
    session.run("xdotool type --delay 30 nihonn");
    wait_for(&mut session, "にほん");
    session.run("xdotool key space");
    wait_for(&mut session, "日本");
    session.run("xdotool key Return");
    assert_eq!(session.probe.expect("name "), "日本");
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
