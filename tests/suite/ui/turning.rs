//! In a panel that is turned, painting, clicks and tooltips keep to the turned boxes.

use super::*;

const CENTER: Vec2 = vec2(400.0, 300.0);

/// `volume` is its angle. All that is red has to be cut off somewhere.
fn turned(values: &mut Values, ui: &Ui) {
    ui.panel("all").centered().rotation(values.volume).show(|ui| {
        ui.list("rows").size(vec2(200.0, 150.0)).show(|ui| {
            for row in 0..20 {
                if ui.button((row, "Row")).background(Color::RED).tooltip("A row").pressed() {
                    values.presses.push(row.to_string());
                }
            }
        });
        ui.spacer().height(90.0);
        ui.text_area(("notes", ""), &mut "word ".repeat(99)).rows(2).color(Color::RED);
    });
}

/// Also gives what turns a point of the upright panel to where it is now.
fn turn(test: &mut Test, angle: f32) -> impl Fn(Vec2) -> Vec2 + use<> {
    test.game_mut().values.volume = angle;
    test.steps(2);
    move |point| CENTER + Vec2::from_angle(angle).rotate(point - CENTER)
}

#[test]
fn nothing_is_painted_outside_a_list_or_a_text_area() {
    let mut test = drawn(turned);
    let upright = test.screenshot();
    let boxes = ["rows", "notes"].map(|name| test.widget(name).bounds.grown(1.5));
    let inked = |picture: &Image| {
        let points = (150..650).flat_map(|x| (50..550).map(move |y| (x, y)));
        let ink = points.filter(|&(x, y)| pixel(picture, x, y)[0] > 150);
        Vec::from_iter(ink.map(|(x, y)| vec2(x as f32, y as f32) + 0.5))
    };
    for angle in [0.6, -2.0] {
        let _ = turn(&mut test, angle);
        let ink = inked(&test.screenshot());
        let turn_back = |point: Vec2| CENTER + Vec2::from_angle(-angle).rotate(point - CENTER);
        let stray = ink.iter().map(|&point| turn_back(point)).find(|&point| !boxes.iter().any(|it| it.contains(point)));
        assert_eq!(stray, None, "at {angle}");
        assert!(ink.len().abs_diff(inked(&upright).len()) < ink.len() / 20);
    }
}

#[test]
fn only_the_rows_in_view_can_be_clicked() {
    let mut test = screen(turned);
    let rows = test.widget("rows").bounds;
    let hidden = test.widget("4").bounds;
    assert!(hidden.top() > rows.bottom());
    let turned = turn(&mut test, 0.6);
    test.click(turned(vec2(hidden.center().x, hidden.top() + 2.0)))
        .step()
        .click_widget("1")
        .step()
        .click_widget("2")
        .step();
    assert_eq!(values(&test).presses, ["1", "2"]);
    assert_eq!(test.widget("4").click_point, None);
}

#[test]
fn a_tooltip_keeps_its_place_beside_its_widget() {
    let mut test = screen(turned);
    let upright = test.steps(40).widget("tooltip").bounds.center();
    let turned = turn(&mut test, 0.6);
    assert!(test.widget("tooltip").bounds.center().distance(turned(upright)) < 1.0);
}
