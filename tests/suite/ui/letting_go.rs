//! A widget that is disabled, covered or gone lets go of what it held.

use super::*;

const DISABLED: usize = 1;
const COVERED: usize = 2;
const GONE: usize = 3;

/// `page` says what has become of the form.
fn form(values: &mut Values, ui: &Ui) {
    if values.page == COVERED {
        ui.modal("notice").anchor(Anchor::BottomRight).show(|ui| _ = ui.label("Saving"));
    }
    if values.page == GONE {
        return;
    }
    ui.panel("form").enabled(values.page != DISABLED).show(|ui| {
        values.button(ui, "Go");
        ui.slider("Volume", &mut values.volume, 0.0..=1.0);
        ui.drop_down("Land", &mut values.picked, &["Moor", "Fen"]);
        ui.text_field("Name", &mut values.name);
        ui.button("Coin").draggable(7);
        values.is_on |= ui.button("Purse").dropped().is_some();
        ui.list("rows").height(150.0).show_items(500, 38.0, |ui, row| _ = ui.item(("row", row)));
    });
}

/// Calls `begin`, takes the form away for a moment in each way, and then calls `check`.
fn interrupt(begin: fn(&mut Test), check: fn(&mut Test)) {
    for fate in [DISABLED, COVERED, GONE] {
        println!("with the fate {fate}");
        let mut test = screen(form);
        begin(&mut test);
        test.game_mut().values.page = fate;
        test.steps(2).game_mut().values.page = 0;
        check(test.step());
    }
}

fn hold(test: &mut Test, name: &str) {
    test.move_mouse(point_of(test, name)).press(MouseButton::Left).step();
}

#[test]
fn a_slider_stays_where_it_was() {
    interrupt(
        |test| hold(test, "Volume"),
        |test| assert_eq!(values(test.move_mouse(vec2(700.0, 99.0)).step()).volume, 0.5),
    );
}

#[test]
fn a_press_does_not_complete() {
    interrupt(
        |test| hold(test, "Go"),
        |test| assert_eq!(values(test.release(MouseButton::Left).step()).presses, [""; 0]),
    );
}

#[test]
fn what_was_picked_up_is_put_back() {
    let check = |test: &mut Test| {
        assert_eq!(test.service::<Ui>().dragged(), None);
        assert!(!values(test.release(MouseButton::Left).step().focus_widget("Purse").tap(Key::Enter).step()).is_on);
    };
    let by_mouse = |test: &mut Test| {
        hold(test, "Coin");
        assert_eq!(test.move_mouse(point_of(test, "Purse")).step().service::<Ui>().dragged(), Some(7));
    };
    interrupt(by_mouse, check);
    interrupt(|test| _ = test.focus_widget("Coin").step().tap(Key::Space).step(), check);
}

#[test]
fn typing_and_composing_end() {
    interrupt(
        |test| _ = test.click_widget("Name").type_text("a").input(InputEvent::Composition("に".into())).step(),
        |test| {
            assert_eq!((test.type_text("b").step().widget("Name").value, values(test).name), ("a".into(), "a".into()))
        },
    );
}

#[test]
fn a_drop_down_closes() {
    interrupt(
        |test| _ = test.click_widget("Land").step().widget("Fen"),
        |test| assert_eq!(test.find_widget("Fen"), None),
    );
}

#[test]
fn a_list_stops_coasting_and_following_its_finger() {
    fn swipe(test: &mut Test) {
        let start = point_of(test, "rows");
        for step in 0..4 {
            test.touch(0, start - Vec2::Y * 30.0 * step as f32).step();
        }
    }
    fn assert_still(test: &mut Test) {
        let rows = |test: &mut Test| Vec::from_iter(test.widgets().iter().map(|widget| widget.bounds));
        let before = rows(test.focus_widget("Go").step());
        assert_eq!(rows(test.touch(0, vec2(700.0, 1.0)).steps(20)), before);
    }
    interrupt(swipe, assert_still);
    interrupt(
        |test| {
            swipe(test);
            test.lift(0).step();
        },
        assert_still,
    );
}

#[test]
fn input_in_the_very_step_that_disables_a_panel_changes_nothing() {
    let mut test = screen(form);
    test.touch(0, point_of(&test, "Volume")).click_widget("Go").game_mut().values.page = DISABLED;
    assert_eq!((values(test.step()).presses.len(), values(&test).volume), (0, 0.0));
}

#[test]
fn a_disabled_list_does_not_scroll() {
    let mut test = screen(form);
    test.game_mut().values.page = DISABLED;
    let before = test.step().widget("0/row").bounds;
    let middle = test.widget("rows").bounds.center();
    test.move_mouse(middle)
        .scroll(-3.0)
        .step()
        .touch(0, middle + 1.0)
        .step()
        .touch(0, middle - Vec2::Y * 60.0)
        .steps(20);
    assert_eq!(test.widget("0/row").bounds, before);
}

#[test]
fn a_held_arrow_does_not_go_on_in_the_next_slider() {
    let mut test = screen(|values, ui| {
        ui.slider("Volume", &mut values.volume, 0.0..=1.0).enabled(!values.is_on);
        ui.slider("Speed", &mut values.chosen, 0..=10);
    });
    test.press(Key::Right).steps(2).game_mut().values.is_on = true;
    assert_eq!((focus(test.steps(60)), values(&test).chosen), ("Speed".into(), 0));
}
