use super::{
    super::{
        database::Database,
        layout::{AxisInfo, Layout},
    },
    *,
};
use engine::input::GamepadEvent;
use glam::Vec2;

/// It has more of everything than any mapping names. Button n has the code `BTN_TRIGGER + n`.
fn device_for(line: &str) -> DeviceInfo {
    let guid = parse_guid(line).unwrap();
    let name =
        guid[2..].iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).map(char::from).collect();
    let is_named = guid[3] != 0;
    let axis = |code| {
        let greatest = if (0x10..0x18).contains(&code) { 1 } else { 1000 };
        AxisInfo { code: Axis(code), least: -greatest, greatest, is_filtered: greatest > 1 }
    };
    DeviceInfo {
        name,
        bus: guid[0],
        vendor: if is_named { 0 } else { guid[2] },
        product: guid[4],
        version: guid[VERSION],
        keys: (0..200).map(|number| KeyCode(KeyCode::BTN_TRIGGER.0 + number)).collect(),
        axes: (0..0x3f).map(axis).collect(),
    }
}

/// Works what a mapping calls `source` as far as it goes.
fn work(device: &DeviceInfo, rules: &[Rule], source: &str) -> Vec<GamepadEvent> {
    let (mut layout, mut events) = (Layout::new(device, rules.into()), Vec::new());
    let emit = &mut |event| events.push(event);
    let number: u16 =
        source.trim_start_matches(['+', '-', 'a', 'b', 'h']).split(['.', '~']).next().unwrap().parse().unwrap();
    if source.starts_with('b') {
        layout.key(KeyCode(KeyCode::BTN_TRIGGER.0 + number), 1, emit);
    } else if let Some((_, way)) = source.split_once('.') {
        layout.axis(
            Axis(0x10 + 2 * number + u16::from("14".contains(way))),
            if "18".contains(way) { -1 } else { 1 },
            emit,
        );
    } else {
        let is_negative = source.starts_with('-') != source.ends_with('~');
        layout.axis(Axis(number + if number < 0x10 { 0 } else { 8 }), if is_negative { -1000 } else { 1000 }, emit);
    }
    events
}

fn expected(target: &str) -> Option<GamepadEvent> {
    use Button::*;
    let names = "a b x y dpup dpdown dpleft dpright leftshoulder rightshoulder lefttrigger righttrigger leftstick rightstick start back guide";
    let buttons = [
        South,
        East,
        West,
        North,
        Up,
        Down,
        Left,
        Right,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        LeftStick,
        RightStick,
        Start,
        Select,
        Guide,
    ];
    let button =
        names.split(' ').zip(buttons).find(|(name, _)| *name == target).map(|(_, it)| GamepadEvent::Button(it, 1.0));
    let stick = ["leftx", "lefty", "rightx", "righty"].iter().position(|name| target.ends_with(name)).map(|index| {
        let way = Vec2::AXES[index % 2] * if target.starts_with('-') { -1.0 } else { 1.0 };
        GamepadEvent::Stick([Stick::Left, Stick::Right][index / 2], way)
    });
    button.or(stick)
}

/// Gives the number of controls that were tried.
fn check(line: &str, mappings: &str) -> usize {
    let device = device_for(line);
    let rules = rules_for(&device, mappings).unwrap_or_else(|| panic!("not found: {line}"));
    let controls = Vec::from_iter(fields(line).filter_map(|(target, source)| Some((expected(target)?, source))));
    for (event, source) in &controls {
        let is_it = |seen: &GamepadEvent| match (seen, event) {
            // A few mappings put one axis on both of a stick's.
            (GamepadEvent::Stick(a, at), GamepadEvent::Stick(b, way)) => a == b && at.dot(*way) == 1.0,
            _ => seen == event,
        };
        assert!(work(&device, &rules, source).iter().any(is_it), "{source} does not give {event:?} in {line}");
    }
    controls.len()
}

const LINE: &str = "03000000341200007856000010010000,Made up,a:b2,b:b1,leftx:a0,lefty:a1~,-rightx:b4,+rightx:h1.2,\
                    dpup:h0.1,dpdown:+a3,lefttrigger:-a2,righttrigger:a5,paddle1:b9,platform:Linux,";

#[test]
fn each_kind_of_source_reaches_each_kind_of_target() {
    assert_eq!(check(LINE, &format!("\u{feff}# A comment\r\n\r\nrubbish,\r\n{LINE}\r\n")), 10);
}

#[test]
fn the_variable_beats_the_games_file_and_the_exact_version_beats_another() {
    let (device, scrambled) = (device_for(LINE), LINE.replace("a:b2", "a:b7"));
    let south = |shipped: &str, variable: &str| {
        let database =
            Database::new(Some(shipped.into()), |name| (name == "SDL_GAMECONTROLLERCONFIG").then(|| variable.into()));
        rules_for(&device, &database.mappings).map(|rules| rules[0].0)
    };
    let button = |number| Some(Source::Key(KeyCode(KeyCode::BTN_TRIGGER.0 + number)));
    assert_eq!([south(LINE, ""), south(LINE, &scrambled)], [button(2), button(7)]);
    let other_version = scrambled.replace("10010000", "11010000");
    assert_eq!([south(LINE, &other_version), south("", &other_version)], [button(2), button(7)]);
    assert_eq!([south(&LINE.replace("Linux", "Windows"), ""), south(&format!("{LINE}crc:0001,"), "")], [None, None]);
    assert_eq!(crc16("123456789"), 0xbb3d);
}

#[test]
#[ignore = "it needs the sample files; tests/run runs it where they are"]
fn every_linux_entry_of_the_controller_database_works() {
    let path = std::path::PathBuf::from(std::env::var_os("SAMPLE_FILES").expect("SAMPLE_FILES"))
        .join("gamepads/gamecontrollerdb.txt");
    let database = std::fs::read_to_string(path).unwrap();
    let lines =
        Vec::from_iter(database.lines().filter(|line| line.contains("platform:Linux") && !line.starts_with("xinput")));
    // An `h` marks an entry for SDL's own HID driver, which numbers the controls in another way than the kernel does.
    let (for_hid, lines): (Vec<&str>, Vec<&str>) = lines
        .into_iter()
        .partition(|line| parse_guid(line).is_some_and(|guid| guid[3] == 0 && guid[7].to_le_bytes()[0] == b'h'));
    assert!(for_hid.iter().all(|line| rules_for(&device_for(line), line).is_none()));
    let controls: usize = lines.iter().map(|line| check(line, &database)).sum();
    println!("{} entries, {controls} controls", lines.len());
    assert!(lines.len() > 700 && controls > 10_000);
}
