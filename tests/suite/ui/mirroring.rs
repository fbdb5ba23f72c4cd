//! Layouts for languages that are read from right to left.

use super::*;
use engine::translation::Translations;

fn mirrored(declare: Declare) -> Test {
    let mut test = screen(declare);
    test.service::<Ui>().set_right_to_left(Some(true));
    test.step();
    test
}

#[test]
fn every_widget_lies_where_a_mirror_would_show_it_when_the_language_asks() {
    let texts = Translations::new().text("en", "a = a").text("he", "a = א");
    let mut test = prepare(everything).services(|services| _ = services.add(texts)).without_drawing().start();
    let plain = test.step().widgets();
    test.service::<Translations>().set_language("he").unwrap();
    for (plain, mirrored) in plain.iter().zip(test.step().widgets()) {
        assert!((800.0 - plain.bounds.right() - mirrored.bounds.x).abs() <= 2.0, "{plain:?} {mirrored:?}");
        assert_eq!(plain.bounds.y, mirrored.bounds.y);
    }
    test.service::<Ui>().set_right_to_left(Some(false));
    assert_eq!(test.step().widgets(), plain);
}

#[test]
fn arrows_and_pointers_follow_the_screen() {
    let mut test = mirrored(everything);
    assert_eq!(values(test.tap(Key::Left).step()).page, 1);
    assert_eq!(values(test.tap(GamepadButton::LeftBumper).step()).page, 2);
    assert_eq!(values(test.focus_widget("Volume").step().tap(Key::Left).step()).volume, 0.05);
    assert_eq!(values(test.focus_widget("Speed").step().tap(Key::Left).step()).chosen, 1);
    let track = point_of(&test, "Volume");
    assert!(track.x < 400.0);
    assert_eq!(values(test.drag(track, Vec2::ZERO)).volume, 1.0);
}

#[test]
fn a_sideways_list_starts_at_the_right_and_a_bar_lies_at_the_left() {
    let mut test = mirrored(|_, ui| {
        ui.list("strip").horizontal().width(300.0).show(|ui| (0..20).for_each(|card| _ = ui.button((card, card))));
        ui.list("rows").size(vec2(300.0, 200.0)).show_items(100, 38.0, |ui, row| _ = ui.item(("row", "")).tooltip(row));
    });
    let first = test.widget("strip/0").bounds;
    assert_eq!(first.right(), 788.0);
    test.touch(0, vec2(600.0, 25.0)).step().touch(0, vec2(640.0, 25.0)).steps(20).lift(0).step();
    assert_eq!(test.widget("strip/0").bounds.x, first.x + 40.0);
    test.focus_widget("strip/0").step();
    tap_each(&mut test, &[Key::Left; 12]);
    assert_eq!(focus(test.steps(30)), "12");
    assert!(test.widget("strip/12").click_point.is_some());

    let rows = test.widget("rows").bounds;
    test.drag(rows.top_left() + vec2(6.0, 12.0), vec2(rows.x, 599.0));
    assert!(test.widget("99/row").click_point.is_some());
}

#[test]
fn anchors_and_what_opts_out_stay_as_they_are() {
    let test = mirrored(|values, ui| {
        ui.row().anchor(Anchor::TopLeft).right_to_left(false).show(|ui| {
            values.button(ui, "1");
            values.button(ui, "2");
        });
    });
    assert_eq!(test.widget("1").bounds.x, 0.0);
}
