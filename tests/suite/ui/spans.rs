//! Links and tooltips in a label, and text that shrinks.

use super::*;

fn letter(values: &mut Values, ui: &Ui) {
    ui.panel("letter").width(260.0).show(|ui| {
        let text = "See [link=map]the [b]old[/] map of the northern marshes[/], [tooltip=It cuts]a sword[/] \
                    or [link=shop/{item}]{item}[/].";
        values.presses.extend(ui.markup(text).fill("item", "rope").enabled(!values.is_on).link_pressed());
        values.button(ui, "Close");
    });
}

const MAP: &str = "the old map of the northern marshes";

#[test]
fn a_link_is_clicked_on_each_of_its_lines_and_nowhere_else() {
    let mut test = screen(letter);
    let link = test.widget(MAP);
    assert_eq!((link.role, link.value), (Role::Link, "map".into()));
    let second_line = vec2(25.0, link.bounds.bottom() + 8.0);
    test.click_widget(MAP).step().click(second_line).step().click(vec2(25.0, link.bounds.center().y)).step();
    test.touch(0, point_of(&test, "rope")).step().lift(0).step();
    assert_eq!(values(&test).presses, ["map", "map", "shop/rope"]);
    test.game_mut().values.is_on = true;
    assert_eq!(values(test.step().click_widget(MAP).step()).presses.len(), 3);
}

#[test]
fn keys_and_a_gamepad_reach_links_in_the_order_of_the_text() {
    let mut test = screen(letter);
    tap_each(&mut test, &[Key::Enter, Key::Tab, Key::Enter, Key::Tab, Key::Enter]);
    tap_each(&mut test, &[GamepadButton::Up, GamepadButton::South]);
    assert_eq!(values(&test).presses, ["map", "shop/rope", "Close", "shop/rope"]);
}

#[test]
fn a_span_has_a_tooltip_of_its_own() {
    let mut test = screen(letter);
    assert_eq!(test.move_mouse(point_of(&test, "a sword")).steps(40).widget("tooltip").text, "It cuts");
    assert_eq!(test.move_mouse(point_of(&test, MAP)).steps(40).find_widget("tooltip"), None);
}

#[test]
fn text_that_shrinks_stays_inside_its_widget() {
    const LONG: &str = "Einstellungen wiederherstellen";
    let widgets: [Declare; 3] = [
        |_, ui| _ = ui.button(("it", LONG)).shrink_to_fit().width(150.0).color(Color::RED).centered(),
        |_, ui| _ = ui.label(("it", LONG)).shrink_to_fit().size(vec2(90.0, 30.0)).color(Color::RED).centered(),
        |_, ui| {
            ui.row().width(300.0).centered().show(|ui| {
                ui.button(("it", LONG)).shrink_to_fit().bold().color(Color::RED);
                ui.button("Next");
            });
        },
    ];
    for declare in widgets {
        let test = drawn(declare);
        let picture = test.screenshot();
        let bounds = test.widget("it").bounds;
        let is_ink = |&(x, y): &(u32, u32)| matches!(pixel(&picture, x, y), [200..=255, 0..60, 0..60, _]);
        let points = (200..600).flat_map(|x| (250..350).map(move |y| (x, y)));
        let ink =
            points.filter(is_ink).map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0)).reduce(Rect::union).unwrap();
        assert_eq!(bounds.union(ink), bounds);
        assert!(bounds.w < 220.0, "{bounds:?}");
        assert!(ink.w > bounds.w / 3.0, "{ink:?}");
    }
}

#[test]
fn a_press_on_a_link_does_not_pass_to_the_one_that_takes_its_place() {
    for steps_between in [0, 2] {
        let mut test = screen(|values, ui| {
            let target = if values.is_on { "sell" } else { "talk" };
            values.presses.extend(ui.markup("[link={it}]Do it[/] now").fill("it", target).link_pressed());
        });
        test.move_mouse(point_of(&test, "Do it")).press(MouseButton::Left).step().game_mut().values.is_on = true;
        test.steps(steps_between).release(MouseButton::Left).steps(2);
        assert_eq!(values(&test).presses, [""; 0]);
        assert_eq!(values(test.click_widget("Do it").step()).presses, ["sell"]);
    }
}

#[test]
fn tabs_that_shrink_stay_inside_their_row() {
    let test = screen(|values, ui| {
        ui.panel("all").width(400.0).show(|ui| {
            let titles = ["Anmelden", "Einstellungen", "Steuerung", "Reden"];
            ui.tabs("pages", &mut values.page, &titles).shrink_to_fit();
        });
    });
    assert!(test.widget("Reden").bounds.right() <= test.widget("pages").bounds.right());
}

#[test]
fn the_end_of_an_option_that_shrinks_is_seen() {
    fn options(values: &Values) -> [String; 1] {
        [format!("Außerordentlich hohe Bildqualität ohne Ende {}", values.page)]
    }
    let widgets: [Declare; 2] = [
        |values, ui| _ = ui.choice("It", &mut 0, &options(values)).width(300.0).shrink_to_fit(),
        |values, ui| _ = ui.drop_down("It", &mut 0, &options(values)).width(300.0).shrink_to_fit(),
    ];
    for declare in widgets {
        let mut test = drawn(declare);
        let before = test.steps(20).screenshot();
        test.game_mut().values.page = 1;
        assert!(test.step().screenshot().rgba() != before.rgba());
    }
}
