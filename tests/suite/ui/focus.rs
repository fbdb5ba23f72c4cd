use super::*;

fn grid(values: &mut Values, ui: &Ui) {
    ui.panel("grid").columns(3).show(|ui| {
        for text in
            ["a", "b", "c", "d", "e", "f", "g", "h", "i"].into_iter().filter(|&text| text != "e" || values.page == 0)
        {
            let button = ui.button(text).enabled(text != "b");
            if text == "i" {
                button.neighbor(Direction::Right, "a");
            }
            values.is_open |= button.pressed();
        }
    });
    if values.is_open {
        let modal = ui.modal("sure").show(|ui| {
            values.button(ui, "Yes");
            values.is_on |= ui.button("No").autofocus().pressed();
        });
        values.is_open = !modal.dismissed();
    }
    if values.is_on {
        values.is_on = !ui.modal("really").show(|ui| values.button(ui, "Quite")).dismissed();
    }
}

fn path(test: &mut Test, keys: &[Key]) -> String {
    keys.iter().map(|&key| focus(test.tap(key).step())).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_moves_by_direction_round_what_is_disabled_and_can_be_overridden() {
    use Key::*;
    let mut test = screen(grid);
    assert_eq!(path(&mut test, &[Left, Right, Down, Left, Down, Right, Right, Up, Down, Tab]), "a c f e h i a g a c");
    assert_eq!(focus(test.press(ShiftLeft).tap(Tab).release(ShiftLeft).step()), "a");
    test.service::<Ui>().set_focus("grid/h");
    assert_eq!(focus(test.step()), "h");
    test.service::<Ui>().set_focus("z");
    assert_eq!(focus(test.step()), "h");
    assert_mentions(notes(), &["ERROR", "ui.focus", "\"z\""]);
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_stops_at_the_end() {
    let rows: Declare = |_, ui| (0..8).for_each(|row| _ = ui.button((row, row)));
    let mut by_device = [screen(rows), screen(rows), screen(rows)];
    by_device[0].press(Key::Down);
    by_device[1].press(GamepadButton::Down);
    by_device[2].move_stick(Stick::Left, vec2(0.3, 0.9));
    for mut test in by_device {
        assert_eq!([1, 22, 4, 7, 200].map(|steps| focus(test.steps(steps))), ["1", "1", "2", "3", "7"]);
    }
}

#[test]
fn a_direction_that_was_held_before_the_panel_came_moves_nothing() {
    let mut test = screen(|_, _| {});
    test.press(Key::S).move_stick(Stick::Left, Vec2::X).steps(3).game_mut().declare = grid;
    assert_eq!(focus(test.steps(90)), "a");
}

#[test]
fn modals_trap_it_and_give_it_back() {
    use Key::*;
    let mut test = screen(grid);
    assert_eq!(path(&mut test, &[Down, Enter, Left, Down, Tab, Enter, Down]), "d No No Yes No Quite Quite");
    let covered = test.widget("a");
    assert!(!covered.active && covered.click_point.is_none());
    assert_eq!(focus(test.click(covered.bounds.center()).step()), "Quite");
    assert_eq!([(); 2].map(|()| focus(test.tap(Escape).steps(2))), ["No", "d"]);
}

#[test]
fn it_goes_to_the_nearest_widget_when_its_own_has_gone() {
    let mut test = screen(grid);
    test.focus_widget("e").step().game_mut().values.page = 1;
    assert_eq!(focus(test.step()), "f");
}

#[test]
fn a_page_that_comes_back_has_it_where_it_was() {
    let mut test = screen(|values, ui| match values.is_open {
        false => {
            _ = ui.panel("title").show(|ui| values.is_open = [ui.button("Play"), ui.button("Options")][1].pressed())
        }
        true => values.is_open = !ui.panel("options").show(|ui| values.button(ui, "Loud")).dismissed(),
    });
    assert_eq!(
        [Key::Down, Key::Enter, Key::Escape].map(|key| focus(test.tap(key).steps(2))),
        ["Options", "Loud", "Options"]
    );
}

#[test]
fn it_stays_while_a_caption_changes_and_labels_come_and_go() {
    let mut test = screen(|values, ui| {
        values.page += 1;
        ui.panel("shop").show(|ui| {
            (0..values.page % 3).for_each(|_| _ = ui.label("Sale"));
            ui.button(format_args!("Buy {}", values.page));
            ui.button(format_args!("Sell {}", values.page));
        });
    });
    assert_eq!(focus(test.tap(Key::Down).steps(9)), "Sell 10");
}

#[test]
fn two_widgets_with_one_key_are_reported_once_with_both_places_and_both_work() {
    let mut test = screen(|values, ui| {
        ui.panel("twins").show(|ui| {
            values.chosen += usize::from(ui.button("Buy").pressed());
            values.picked += usize::from(ui.button("Buy").pressed());
            ui.row().key(1).show(|ui| _ = ui.button("Buy"));
        });
    });
    tap_each(&mut test, &[Key::Down, Key::Enter]);
    assert_eq!((values(&test).chosen, values(&test).picked), (0, 1));
    let log = notes();
    assert_eq!((log.matches("ERROR").count(), log.matches("focus.rs:").count()), (1, 2), "{log}");
    assert_mentions(log, &["\"Buy\""]);
}
