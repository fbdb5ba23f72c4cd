use crate::support::*;
use engine::{
    content::{Loading, Shared},
    input::{GamepadEvent, GamepadId, InputEvent},
    replay::Recording,
};
use std::{fs, path::Path};

#[stored]
#[derive(Default)]
struct Visits(u32);

/// Writes down all that it learns of the world.
#[game(id = "witness", size = (64, 64), resolution = (32, 32))]
#[derive(Default)]
pub struct Witness {
    pub seen: Vec<String>,
    loading: Option<Loading<Shared<String>>>,
    outside: u32,
}

#[hooks]
impl Witness {
    fn update(
        &mut self,
        time: &GameTime,
        random: &Random,
        window: &Window,
        pads: &Gamepads,
        cx: &Context,
    ) -> engine::Result {
        self.seen.push(format!("{:?} {} {} {}", time.total(), random.u64(), window.pixel_size(), window.is_focused()));
        self.seen
            .extend(window.monitors().iter().map(|it| it.name.clone()).chain(pads.iter().map(|it| it.name().into())));
        self.seen.extend(self.loading.as_ref().and_then(Loading::take).map(|_| "loaded".into()));
        cx.call(
            |keys: &Keyboard, storage: &Storage, clipboard: &Clipboard, recording: &Recording, content: &Content| {
                match keys.pressed() {
                    [Key::S] => {
                        let visits = storage.load_or_default::<Visits>("visits").0;
                        self.seen.push(format!("{visits} visits in {:?}", storage.slots()));
                        storage.save("visits", &Visits(visits + 1))?;
                    }
                    [Key::G] => self.seen.push(format!(
                        "{:?} in {:?}",
                        storage.load::<Visits>("visits").map(|it| it.map(|it| it.0)).ok(),
                        storage.folder().join("visits.json").exists()
                    )),
                    [Key::V] => self.seen.extend(clipboard.text()),
                    [Key::O] => self.seen.push(format!("{:?}", recording.capture("outside", || Some(self.outside)))),
                    [Key::L] => {
                        self.loading = Some(content.load_in_background(concat!(env!("CARGO_MANIFEST_DIR"), "/run")))
                    }
                    [Key::Escape] => cx.exit(),
                    [Key::X] => return Err(engine::Error::msg("the bug")),
                    _ => {}
                }
                Ok(())
            },
        )?
    }

    fn draw(&mut self, canvas: &mut Canvas, time: &GameTime, mouse: &Mouse) {
        self.seen.push(format!("{time:?}"));
        canvas.circle(mouse.position(), 4.0 + time.step_fraction() * 4.0, Color::RED);
    }

    #[event]
    fn input(&mut self, event: &InputEvent) {
        self.seen.push(format!("{event:?}"));
    }

    #[event]
    fn dropped(&mut self, file: &FileDropped) {
        self.seen.push(format!("{file:?}"));
    }
}

fn recorder(folder: &Path, options: Options) -> TestGame<Witness> {
    let options = options.record(folder.join("run")).data_folder(folder).seed(77);
    setup(Witness { outside: 5, ..Witness::default() }).options(options).start()
}

/// Does everything that a replay has a line for.
fn play_everything(test: &mut TestGame<Witness>) {
    test.service::<Clipboard>().set_text("pasted 100%\n").unwrap();
    test.tap(Key::S).frame(ms(20)).tap(Key::V).frame(ms(50)).tap(Key::O).frame(ms(3)).frame(ms(900));
    test.tap(Key::L).run_until(1_000_000, |test| test.game().seen.contains(&"loaded".into()));
    test.type_text("a ë%").click(vec2(10.1, 1e-7)).scroll(-0.3).input(InputEvent::KeyRepeated(Key::Up)).frame(ms(17));
    test.input(InputEvent::KeyMeaning(Key::Y, Some(Key::Z))).input(InputEvent::KeyMeaning(Key::M, None));
    test.input(InputEvent::MouseMotion(vec2(3.0, -4.0))).drop_file("/a folder/Zoë.png").resize((100, 80), 1.25);
    test.press(GamepadButton::North).move_stick(Stick::Right, vec2(0.3, -1.0)).frame(ms(33));
    test.gamepad(GamepadId(0), GamepadEvent::Disconnected).press(Key::A).set_focused(false).set_hidden(true);
    test.frame(ms(40)).set_hidden(false).set_focused(true).tap(Key::S).frame(ms(29));
}

#[test]
fn a_replay_gives_the_same_state_and_picture_with_each_kind_of_timestep() {
    for options in [Options::new(), Options::new().variable_timestep(true), Options::new().update_rate(144)] {
        let folder = tempdir().unwrap();
        let mut live = recorder(folder.path(), options);
        play_everything(&mut live);
        let replayed = setup(Witness::default()).replay(folder.path().join("run"));
        assert_eq!(replayed.game().seen, live.game().seen);
        assert_eq!(replayed.screenshot(), live.screenshot());
        assert_mentions(live.game().seen.concat(), &["pasted 100%", "Some(5)", "1 visits", "Zoë.png", "North"]);
    }
}

#[test]
fn a_test_plays_on_after_a_recording_that_ends_by_quitting() {
    let endings: [fn(&mut TestGame<Witness>); 2] = [|test| _ = test.close_window(), |test| _ = test.tap(Key::Escape)];
    for quit in endings {
        let folder = tempdir().unwrap();
        let mut live = recorder(folder.path(), Options::new());
        quit(live.steps(2));
        assert!(live.step().has_ended());
        let mut replayed = setup(Witness::default()).replay(folder.path().join("run"));
        replayed.service_mut::<Window>().set_size((80, 70));
        assert_mentions(replayed.tap(Key::B).steps(2).game().seen.concat(), &["KeyPressed(B)", "[80, 70]"]);
    }
}

#[test]
fn a_replay_starts_from_the_saves_that_were_read_and_leaves_the_players_alone() {
    let folder = tempdir().unwrap();
    let save = folder.path().join("visits.json");
    fs::write(&save, r#"{"data": 41}"#).unwrap();
    recorder(folder.path(), Options::new()).tap(Key::S).step().tap(Key::S).step();
    fs::write(&save, r#"{"data": 7}"#).unwrap();
    let options = Options::new().data_folder(folder.path());
    let replayed = setup(Witness::default()).options(options).replay(folder.path().join("run"));
    assert_mentions(replayed.game().seen.concat(), &["41 visits in [\"visits\"]", "42 visits"]);
    assert_eq!(fs::read_to_string(save).unwrap(), r#"{"data": 7}"#);
}

#[test]
fn a_replay_has_each_state_in_which_a_slot_was_loaded() {
    let folder = tempdir().unwrap();
    let (save, mut live) = (folder.path().join("visits.json"), recorder(folder.path(), Options::new()));
    for content in [
        Some(&br#"{"data": 41}"#[..]),
        Some(br#"{"data": 7}"#),
        None,
        Some(b"{\xc3"),
        Some(b"{\"data\": 3, \"\xeb\": 0}"),
        Some(br#"{"data": 7}"#),
    ] {
        content.map_or_else(|| fs::remove_file(&save), |bytes| fs::write(&save, bytes)).unwrap();
        live.tap(Key::G).step();
    }
    assert_eq!(setup(Witness::default()).replay(folder.path().join("run")).game().seen, live.game().seen);
    assert_mentions(live.game().seen.concat(), &["Some(41)", "Some(7)", "Some(None)", "None in false", "None in true"]);
}

#[test]
fn a_file_that_is_cut_anywhere_plays_as_far_as_it_goes() {
    let folder = tempdir().unwrap();
    let (path, mut live) = (folder.path().join("run"), recorder(folder.path(), Options::new()));
    let header = fs::read(&path).unwrap().len();
    live.type_text("ë").frame(ms(40)).type_text("ü").frame(ms(40)).tap(Key::O).steps(2);
    let (whole, mut lengths) = (fs::read(&path).unwrap(), Vec::new());
    for cut in 0..=whole.len() {
        fs::write(&path, &whole[..cut]).unwrap();
        let replayed = setup(Witness::default()).without_drawing().try_replay(&path);
        assert_eq!(replayed.is_ok(), cut >= header, "at {cut}");
        lengths.extend(replayed.map(|test| test.game().seen.iter().filter(|line| !line.contains('Ã')).count()));
    }
    assert!(lengths.is_sorted() && lengths[0] == 0 && lengths.last() == Some(&11), "{lengths:?}");
}

#[test]
fn the_frame_that_fails_is_in_the_file_and_fails_again() {
    let folder = tempdir().unwrap();
    recorder(folder.path(), Options::new()).steps(3).tap(Key::X).try_steps(1).unwrap_err();
    let error = setup(Witness::default()).try_replay(folder.path().join("run")).err().unwrap();
    assert_mentions(error, &["Witness::update", "the bug"]);
}

#[test]
fn a_test_can_read_a_game_that_exited_and_play_on_in_one_that_did_not() {
    let folder = tempdir().unwrap();
    let replay = || setup(Witness::default()).without_drawing().replay(folder.path().join("run"));
    recorder(folder.path(), Options::new()).steps(59).tap(Key::Escape).step();
    assert!(replay().game().seen.last().unwrap().starts_with("1s "));
    recorder(folder.path(), Options::new()).steps(59);
    assert!(replay().step().game().seen.last().unwrap().starts_with("1s "));
}

#[test]
fn a_file_of_another_game_format_or_kind_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    recorder(folder.path(), Options::new()).step();
    let good = fs::read_to_string(&path).unwrap();
    for (text, causes) in [
        (good.replace("witness", "chess"), ["\"chess\"", "\"witness\""]),
        (good.replace("replay 3", "replay 4"), ["format 4", "update the game"]),
        (good.clone() + "down Banana\n1\n", ["line 11", "damaged"]),
        ("Dear diary\n".into(), ["not a replay", "ENGINE_RECORD"]),
    ] {
        fs::write(&path, text).unwrap();
        let error = setup(Witness::default()).try_replay(&path).err().unwrap();
        assert_mentions(&error, &causes);
        assert_mentions(&error, &[path.to_str().unwrap()]);
    }
}

#[test]
fn recording_replaces_no_file_of_another_kind() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    fs::write(&path, "precious").unwrap();
    let refusal = |options: Options| setup(Empty).options(options.record(&path)).try_start().err().unwrap();
    assert_mentions(refusal(Options::new()), &["notes.txt", "not a replay"]);
    assert_mentions(refusal(Options::new().replay(&path)), &["both"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "precious");
}
