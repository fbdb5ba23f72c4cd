use super::*;

#[game]
struct Levels {
    menu: Menu<u8>,
    is_themed: bool,
    events: Vec<MenuEvent<u8>>,
}

#[hooks]
impl Levels {
    fn update(&mut self, input: &MenuInput, ui: &Ui) {
        self.events.extend(if self.is_themed { self.menu.show(ui) } else { self.menu.update(input) });
    }
}

fn levels(is_themed: bool) -> TestGame<Levels> {
    let menu = Menu::new(vec2(400.0, 300.0))
        .visible_rows(5)
        .label("Levels")
        .slider(100, "Volume", 0.5)
        .toggle(101, "Hints", false);
    let menu = (0..30).fold(menu, |menu, level| menu.button(level, format!("Level {level}")));
    let mut test = setup(Levels { menu, is_themed, events: Vec::new() })
        .options(Options::new().size((800, 600)))
        .without_drawing()
        .start();
    test.step();
    test
}

#[test]
fn a_menu_gives_the_same_events_by_itself_and_as_widgets() {
    for is_themed in [false, true] {
        let mut test = levels(is_themed);
        tap_each(&mut test, &[Key::Right, Key::Down, Key::Enter, Key::Down, Key::Enter]);
        test.game_mut().menu.set_focus(20);
        tap_each(test.step(), &[Key::Down, Key::Enter, Key::Escape]);
        use MenuEvent::*;
        assert_eq!(
            test.game().events,
            [Changed(100, 0.6), Toggled(101, true), Pressed(0), Pressed(21), Back],
            "{is_themed}"
        );
        assert_eq!((test.game().menu.focused(), notes()), (Some(21), String::new()));
    }
}

#[test]
fn a_menu_scrolls_with_its_focus_and_the_wheel() {
    let mut test = levels(false);
    let rows = |test: &TestGame<Levels>| Vec::from_iter(test.game().menu.rows().filter_map(|row| row.id));
    test.game_mut().menu.set_focus(20);
    assert_eq!(rows(&test), [17, 18, 19, 20, 21]);
    assert_eq!(rows(test.scroll(-2.5).step().scroll(-0.5).step()), [20, 21, 22, 23, 24]);
    assert_eq!(test.click(vec2(400.0, 300.0)).step().game().events, [MenuEvent::Pressed(22)]);
    assert_eq!(rows(test.scroll(-99.0).step()), [25, 26, 27, 28, 29]);
}
