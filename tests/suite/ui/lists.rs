use super::*;

fn long(values: &mut Values, ui: &Ui) {
    values.page = 0;
    ui.list("rows").size(vec2(300.0, 400.0)).show_items(10_000_000, 38.0, |ui, row| {
        values.page += 1;
        if ui.item(("row", row)).pressed() {
            values.presses.push(row.to_string());
        }
    });
}

fn first_seen(test: &Test) -> usize {
    test.widgets().iter().find(|it| it.role == Role::Item && it.click_point.is_some()).unwrap().text.parse().unwrap()
}

#[test]
fn a_long_list_declares_what_is_in_view_and_is_exact_at_its_far_end() {
    let mut test = screen(long);
    test.tap(Key::End).steps(120);
    assert!(values(&test).page < 20);
    let [last, before] = ["9999999", "9999998"].map(|row| test.widget(&format!("{row}/row")).bounds);
    assert_eq!((last.bottom(), last.y - before.y), (394.0, 42.0));
    assert_eq!(values(test.click_widget("9999999/row").step()).presses, ["9999999"]);
}

#[test]
fn the_focus_scrolls_into_view_and_picks_up_where_the_player_scrolled_to() {
    let mut test = screen(long);
    tap_each(&mut test, &[Key::Down; 40]);
    assert_eq!(focus(test.steps(30)), "40");
    assert!(test.focused_widget().unwrap().bounds.bottom() < 400.0);
    test.move_stick(Stick::Right, Vec2::Y).steps(60).move_stick(Stick::Right, Vec2::ZERO).steps(30);
    let first = first_seen(&test);
    assert!(first > 55 && focus(&test) == "40");
    assert!(focus(test.tap(Key::Down).step()).parse::<usize>().unwrap() - first < 2);
}

#[test]
fn the_wheel_the_bar_and_a_finger_scroll_and_press_nothing() {
    let mut test = screen(long);
    assert_eq!(first_seen(test.move_mouse(vec2(99.0, 99.0)).scroll(-7.0).steps(40)), 8);
    assert!(first_seen(test.drag(vec2(294.0, 15.0), vec2(294.0, 500.0))) > 9_999_980);

    let mut test = screen(long);
    (0..6).for_each(|step| _ = test.touch(0, vec2(99.0, 350.0 - 42.0 * step as f32)).step());
    assert_eq!(first_seen(&test), 5);
    let coasted = first_seen(test.lift(0).steps(200));
    assert!(coasted > 10 && coasted == first_seen(test.steps(60)), "{coasted}");
    assert_eq!(values(&test).presses.len(), 0);
}

#[test]
fn a_long_grid_and_a_sideways_list_move_the_focus_by_their_shape() {
    let mut test = screen(|_, ui| {
        ui.list("grid")
            .columns(4)
            .size(vec2(400.0, 200.0))
            .show_items(1001, 50.0, |ui, cell| _ = ui.button(("cell", cell)));
        ui.list("strip")
            .horizontal()
            .width(300.0)
            .show(|ui| (0..20).for_each(|card| _ = ui.button((card, format_args!("card {card}")))));
    });
    tap_each(&mut test, &[Key::Right]);
    tap_each(&mut test, &[Key::Down; 9]);
    assert_eq!(focus(&test), "37");
    test.focus_widget("card 0").step();
    tap_each(&mut test, &[Key::Right; 12]);
    assert!(test.steps(30).widget("card 12").click_point.is_some() && test.widget("card 0").click_point.is_none());
}

#[test]
fn a_list_of_plain_text_takes_the_focus_to_scroll_and_then_passes_it_on() {
    let mut test = screen(|values, ui| {
        ui.panel("terms").max_height(300.0).show(|ui| {
            ui.list("text").show(|ui| (0..20).for_each(|line| _ = ui.label(format_args!("Line {line}"))));
            values.button(ui, "Agree");
        });
    });
    assert_eq!((focus(&test), test.widget("terms").bounds.h), ("text".into(), 300.0));
    test.press(Key::Down).run_until(200, |test| focus(test) == "Agree");
    assert!(test.steps(20).widget("Line 19").click_point.is_some());
}

#[test]
fn a_finger_that_rests_picks_up_where_one_that_moves_would_scroll() {
    let mut test = screen(|values, ui| {
        ui.list("rows").height(200.0).show(|ui| {
            for row in 0..30 {
                let dropped = ui.item((row, row)).width(200.0).draggable(row).dropped();
                values.presses.extend(dropped.map(|from| format!("{from} on {row}")));
            }
        });
    });
    let [from, to] = ["2", "0"].map(|row| test.widget(row).bounds.center());
    test.touch(0, from).steps(25).touch(0, to).step().lift(0).step();
    test.touch(0, from).step().touch(0, to).step().lift(0).step();
    assert_eq!(values(&test).presses, ["2 on 0"]);
    assert!(test.widget("0").bounds.y < -50.0);
}

#[test]
fn a_tap_on_a_coasting_list_only_stops_it() {
    let mut test = screen(long);
    for step in 0..6 {
        test.touch(0, vec2(99.0, 350.0 - 42.0 * step as f32)).step();
    }
    test.lift(0).steps(5).touch(0, vec2(99.0, 200.0)).step();
    let stopped_at = test.widgets();
    test.lift(0).steps(30);
    assert_eq!((values(&test).presses.len(), test.widgets()), (0, stopped_at));
    assert_eq!(values(test.touch(0, vec2(99.0, 200.0)).step().lift(0).step()).presses.len(), 1);
}

#[test]
fn a_list_scrolls_in_every_shape_and_never_squashes_its_cells() {
    fn cells(list: Element<kind::List>) {
        list.size(vec2(300.0, 200.0)).show(|ui| {
            for cell in 0..6 {
                ui.button((cell, "")).show(|ui| _ = ui.column().size(vec2(80.0, 100.0)));
            }
        });
    }
    let shapes: [Declare; 2] =
        [|_, ui| cells(ui.list("cells").columns(2)), |_, ui| cells(ui.list("cells").horizontal().wrap())];
    for shape in shapes {
        let mut test = screen(shape);
        assert_eq!((test.widget("0").bounds.h, test.widget("5").click_point), (120.0, None));
        test.move_mouse(vec2(99.0, 99.0)).scroll(-9.0).steps(40);
        assert_eq!(test.widget("5").bounds.bottom(), 194.0);
    }
}

#[test]
fn tab_takes_the_rows_of_a_list_as_one_stop() {
    let mut test = screen(|values, ui| {
        ui.panel("shop").show(|ui| {
            values.button(ui, "Before");
            ui.list("long").height(200.0).show_items(100_000, 44.0, |ui, row| {
                ui.button(("buy", format_args!("Buy {row}")));
                ui.button(("sell", format_args!("Sell {row}")));
            });
            ui.list("short").height(100.0).show(|ui| (0..50).for_each(|row| _ = ui.item((row, row))));
            values.button(ui, "After");
        });
    });
    let tabs = |test: &mut Test, count| Vec::from_iter((0..count).map(|_| focus(test.tap(Key::Tab).steps(30))));
    assert_eq!(tabs(&mut test, 5), ["Buy 0", "Sell 0", "0", "After", "Before"]);
    test.move_mouse(point_of(&test, "Buy 1")).scroll(-100.0).steps(60).focus_widget("Before").step();
    tabs(&mut test, 1);
    assert!(test.focused_widget().unwrap().click_point.is_some());
    assert_eq!(focus(chord(&mut test, Key::ShiftLeft, Key::Tab)), "Before");
}

#[test]
fn a_row_of_a_long_list_is_carried_far_beyond_the_view() {
    let mut test = screen(|values, ui| {
        ui.list("rows").size(vec2(200.0, 200.0)).show_items(1000, 38.0, |ui, row| {
            let dropped = ui.item(("row", row)).draggable(row).dropped();
            values.presses.extend(dropped.map(|from| format!("{from} on {row}")));
        });
    });
    test.tap(Key::Space).step();
    tap_each(&mut test, &[Key::Down; 40]);
    assert_eq!(values(test.tap(Key::Space).step()).presses, ["0 on 40"]);
}
