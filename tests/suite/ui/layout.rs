use super::*;
use engine::scene::CameraRig;

fn bounds<const N: usize>(test: &Test, names: [&str; N]) -> [[f32; 4]; N] {
    names.map(|name| test.widget(name).bounds).map(|it| [it.x, it.y, it.w, it.h])
}

fn boxes(_: &mut Values, ui: &Ui) {
    let block = |name: &str| ui.column().key(name);
    ui.row().anchor(Anchor::Bottom).margin(10.0).width(Length::Fraction(0.5)).gap(10.0).padding(5.0).show(|_| {
        block("fixed")
            .size(vec2(50.0, 40.0))
            .show(|_| _ = block("badge").size(Vec2::splat(8.0)).anchor(Anchor::TopRight));
        block("one").grow(1.0).height(20.0);
        block("three").grow(3.0).align_self(Alignment::Fill);
    });
    ui.grid(3).at(vec2(100.0, 60.0)).width(320.0).gap(10.0).show(|_| {
        block("wide").column_span(2).height(30.0);
        block("narrow");
        block("below").height(10.0);
    });
}

#[test]
fn rows_grids_and_anchors_follow_the_screen_and_the_scale() {
    let mut test = screen(boxes);
    let row =
        [[210.0, 545.0, 50.0, 40.0], [252.0, 545.0, 8.0, 8.0], [270.0, 555.0, 78.0, 20.0], [358.0, 545.0, 232.0, 40.0]];
    assert_eq!(bounds(&test, ["fixed", "badge", "one", "three"]), row);
    let grid = [[100.0, 60.0, 210.0, 30.0], [320.0, 60.0, 100.0, 30.0], [100.0, 100.0, 100.0, 10.0]];
    assert_eq!(bounds(&test, ["wide", "narrow", "below"]), grid);

    test.resize((3200, 2400), 2.0).service::<Ui>().set_scale(2.0);
    assert_eq!(bounds(test.step(), ["fixed", "badge", "one", "three"]), row.map(|it| it.map(|it| it * 2.0)));
    assert_eq!(bounds(&test, ["wide"]), [[100.0, 60.0, 420.0, 60.0]]);
}

#[test]
fn text_wraps_and_a_form_narrows_to_fit_a_phone() {
    let mut test = screen(|values, ui| {
        ui.panel("form").centered().show(|ui| {
            ui.label(("story", "The road goes on over the moor and down to the sea, where the boats are waiting."));
            ui.slider("Music volume", &mut values.volume, 0.0..=1.0);
            ui.row().show(|ui| {
                _ = [ui.label(("note", "A note that is too long for its row")).bounds(), ui.button("OK").bounds()]
            });
        });
    });
    let line = test.widget("story").bounds.h;
    let screen = Rect::new(0.0, 0.0, 320.0, 640.0);
    test.resize((320, 640), 1.0)
        .step()
        .widgets()
        .iter()
        .for_each(|it| assert_eq!(screen.union(it.bounds), screen, "{it:?}"));
    assert_eq!(["story", "note"].map(|name| (test.widget(name).bounds.h / line).round()), [3.0, 2.0]);
}

#[test]
fn a_widget_stands_on_its_point_in_the_world() {
    let mut test =
        screen(|_, ui| _ = ui.progress_bar(("health", ""), 0.5).size(vec2(40.0, 6.0)).at_world(vec2(1010.0, 990.0)));
    test.cx().add_component(CameraRig::at(Vec2::splat(1000.0)).with_zoom(3.0));
    assert_eq!(bounds(test.steps(2), ["health"]), [[410.0, 264.0, 40.0, 6.0]]);
}

#[test]
fn a_widget_can_keep_on_the_screen() {
    let mut test = screen(|_, ui| {
        for (name, point) in [("near", vec2(5.0, 5.0)), ("within", vec2(100.0, 100.0)), ("far", vec2(900.0, 900.0))] {
            ui.panel(name).size(vec2(80.0, 60.0)).at_world(point).margin(4.0).keep_on_screen();
        }
    });
    let places = [[4.0, 4.0, 80.0, 60.0], [60.0, 40.0, 80.0, 60.0], [716.0, 536.0, 80.0, 60.0]];
    assert_eq!(bounds(test.steps(2), ["near", "within", "far"]), places);
}

#[test]
fn an_error_inside_a_panel_comes_out_and_closes_the_panel() {
    let mut test = screen(|_, ui| {
        let failed = ui.panel("shop").try_show(|_| Err(engine::Error::msg("sold out")));
        ui.label(("error", failed.err().unwrap()));
    });
    let label = test.step().widget("error");
    assert_eq!((&*label.text, label.parent), ("sold out", None));
}

#[test]
fn a_turned_and_moved_button_is_pressed_where_it_is_seen() {
    let mut test = screen(|values, ui| {
        let button = ui
            .button("Go")
            .size(vec2(200.0, 40.0))
            .centered()
            .rotation(std::f32::consts::FRAC_PI_2)
            .offset(vec2(50.0, 0.0));
        values.page += usize::from(button.pressed());
    });
    assert_eq!([vec2(350.0, 300.0), vec2(450.0, 390.0)].map(|point| values(test.click(point).step()).page), [0, 1]);
}

/// A tree of any shape, with sizes that make no sense among them.
fn random_tree(values: &mut Values, ui: &Ui) {
    fn branch(ui: &Ui, random: &Random, changed: &Random, depth: u32) {
        for key in 0..random.range(1..4) {
            let size = |random: &Random| [0.0, -5.0, f32::NAN, f32::INFINITY, 33.3, 120.0, 250.0][random.range(0..7)];
            let parent = match random.range(0..if depth < 3 { 7 } else { 3 }) {
                0 => {
                    ui.label("word ".repeat(changed.range(0..2_usize) * 9 + random.range(0..4_usize)));
                    continue;
                }
                1 => {
                    ui.slider((key, "Size"), &mut size(random), 0.0..=size(random)).width(size(random));
                    continue;
                }
                2 => ui.button((key, "Go")).min_height(size(random)),
                3 => ui.row().grow(size(random)).wrap(),
                4 => ui.grid(random.range(0..4)).gap(size(random)).key(key),
                5 => {
                    ui.list(key).max_height(size(random)).show(|ui| branch(ui, random, changed, depth + 1));
                    continue;
                }
                _ => ui.panel(key).width(size(random)).padding(size(random)),
            };
            parent.key(format_args!("{depth}-{key}-{}", random.range(0..1_000_000))).show(|ui| {
                if depth < 3 {
                    branch(ui, random, changed, depth + 1)
                }
            });
        }
    }
    branch(ui, &Random::with_seed(values.page as u64), &Random::with_seed(values.chosen as u64), 0);
}

#[test]
fn the_layout_does_not_depend_on_what_was_shown_before() {
    let (mut used, mut fresh) = (screen(random_tree), screen(random_tree));
    let shape = |test: &mut Test| {
        let sizes = Vec::from_iter(test.step().widgets().into_iter().map(|widget| widget.bounds.size()));
        assert!(sizes.iter().all(|size| size.is_finite()));
        sizes
    };
    for round in 0..400 {
        for test in [&used, &fresh] {
            (test.game_mut().values.page, test.game_mut().values.chosen) = (round / 4, round);
        }
        fresh.game_mut().declare = |_, ui| _ = ui.spacer();
        fresh.step().game_mut().declare = random_tree;
        assert_eq!(shape(&mut used), shape(&mut fresh), "in round {round}");
    }
}
