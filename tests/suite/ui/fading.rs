//! Opacity, transforms and the theme's colours reach all that is painted.

use super::*;
use engine::testing::TestSetup;

/// Everything that can be painted, with `volume` as its opacity.
fn showcase(values: &mut Values, ui: &Ui) {
    ui.panel("all").opacity(values.volume).centered().show(|ui| {
        ui.custom("art", |canvas, area, _| _ = canvas.rect(area, Color::RED)).height(20.0);
        ui.markup("[accent][u]Gold[/][/] and [link=a]a link[/]");
        ui.button("Coin").draggable(0).markup_tooltip("[accent]Shiny[/]");
        ui.drop_down("Land", &mut values.picked, &["Moor", "Fen"]);
        ui.text_area("Notes", &mut values.name).rows(2);
        ui.slider("Speed", &mut values.chosen, 0..=10);
        ui.toggle("Hints", &mut values.is_on);
        ui.key_cap("E");
        ui.list("rows").height(80.0).show(|ui| (0..9).for_each(|row| _ = ui.item((row, row)).selected(row == 0)));
        if values.is_open {
            ui.modal("sure").show(|ui| values.button(ui, "Yes"));
        }
    });
}

/// Each leaves something else showing.
const STATES: [fn(&mut Test) -> &mut Test; 5] = [
    |test| test.click_widget("Land"),
    |test| test.focus_widget("Coin"),
    |test| test.focus_widget("Coin").step().tap(Key::Space).step().tap(Key::Down),
    |test| chord(test.click_widget("Notes").type_text(&"word ".repeat(40)).step(), Key::ControlLeft, Key::A),
    |test| {
        test.game_mut().values.is_open = true;
        test
    },
];

fn on(background: Color, declare: Declare) -> TestSetup<Screen> {
    prepare(declare).options(Options::new().size((500, 600)).clear_color(background))
}

fn colors_in(picture: &Image) -> impl Iterator<Item = &[u8; 4]> {
    picture.rgba().as_chunks().0.iter()
}

#[test]
fn nothing_of_a_panel_with_no_opacity_is_seen() {
    for (number, state) in STATES.into_iter().enumerate() {
        let mut test = on(Color::GREEN, showcase).start();
        let picture = state(test.step()).frame(ms(300)).frame(ms(300)).screenshot();
        assert!(colors_in(&picture).all(|color| *color == [0, 255, 0, 255]), "in the state {number}");
    }
}

#[test]
fn what_the_game_paints_is_faded_and_what_follows_is_not() {
    let declare: Declare = |_, ui| {
        for opacity in [0.25, 1.0] {
            let art = ui.custom(format_args!(""), |canvas, area, _| {
                canvas.rect(area, Color::RED);
                canvas.flush();
                canvas.rect(area.translated(vec2(20.0, 0.0)), Color::WHITE);
            });
            art.size(Vec2::splat(20.0)).opacity(opacity);
        }
    };
    let picture = on(Color::BLACK, declare).start().steps(2).screenshot();
    let expected = [[64, 0, 0, 255], [64, 64, 64, 255], [255, 0, 0, 255]];
    assert_eq!([(10, 10), (30, 10), (10, 38)].map(|(x, y)| pixel(&picture, x, y)), expected);
}

#[test]
fn a_theme_of_greys_leaves_no_colour_anywhere() {
    let greys = "text = '#eee'\nmuted = '#999'\naccent = '#ccc'\non_accent = '#111'\ndanger = '#777'\n\
                 panel = '#222'\nraised = '#444'\nsunken = '#111'";
    for (number, state) in STATES.into_iter().enumerate() {
        let mut test = on(Color::BLACK, showcase).start();
        test.game_mut().values.volume = 1.0;
        test.service::<Ui>().set_theme(&Theme::from_toml(&format!("[colors]\n{greys}"), &test.service()));
        let picture = state(test.step()).frame(ms(300)).frame(ms(300)).screenshot();
        // The game's own painting is red, which has no blue or green.
        assert!(colors_in(&picture).all(|color| color[1] == color[2]), "in the state {number}");
        assert_eq!(notes(), "");
    }
}

#[test]
fn the_frames_of_the_pixel_theme_follow_its_colours() {
    let mut test = drawn(|_, ui| _ = ui.panel("box").size(Vec2::splat(40.0)));
    test.service::<Ui>().set_theme(&Theme::from_toml("extends = 'pixel'\ncolors.panel = '#106020'", &test.service()));
    assert_eq!(pixel(&test.step().screenshot(), 40, 40), [0x10, 0x60, 0x20, 255]);
}

#[test]
fn a_popup_and_a_tooltip_are_scaled_with_their_panel() {
    let declare: Declare = |values, ui| {
        ui.panel("all").centered().scale(1.0 + values.volume).show(|ui| {
            ui.drop_down("Land", &mut values.picked, &["Moor", "Fen"]).tooltip("Where");
        });
    };
    let [plain, doubled] = [0.0, 1.0].map(|extra| {
        let mut test = drawn(declare);
        test.game_mut().values.volume = extra;
        let tooltip = test.frame(ms(300)).frame(ms(300)).widget("Where").bounds;
        let option = test.click_widget("Land").frame(ms(300)).widget("Fen").bounds;
        let behind_option = pixel(&test.screenshot(), option.right() as u32 - 20, option.center().y as u32);
        assert_eq!(values(test.click_widget("Fen").step()).picked, 1);
        (tooltip.size(), option.size(), behind_option)
    });
    assert_eq!(doubled, (plain.0 * 2.0, plain.1 * 2.0, plain.2));
}

#[test]
fn a_tooltip_is_markup_only_if_asked() {
    let mut test = screen(|_, ui| {
        ui.button("Plain").tooltip("[b]Sharp[/]");
        ui.button("Rich").markup_tooltip("[b]Sharp[/], says {name}").fill("name", "[u]");
    });
    assert_eq!(test.steps(40).widget("tooltip").text, "[b]Sharp[/]");
    assert_eq!(test.tap(Key::Down).steps(40).widget("tooltip").text, "Sharp, says [u]");
    assert_eq!(test.widget("Rich").tooltip, "Sharp, says [u]");
}
