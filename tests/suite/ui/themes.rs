use super::*;
use std::{fs, path::Path};

fn themed(folder: &Path, toml: &str) -> (Test, Theme) {
    fs::create_dir_all(folder.join("ui")).unwrap();
    fs::write(folder.join("ui/theme.toml"), toml).unwrap();
    let declare: Declare = |values, ui| {
        ui.button(("first", "")).size(Vec2::splat(60.0)).pointer_only();
        ["Go", "Stay"].into_iter().for_each(|text| values.button(ui, text));
        ui.button("Locked").enabled(false);
    };
    let mut test = prepare(declare).services(|services| _ = services.add(Content::in_folder(folder))).start();
    let theme: Theme = test.service::<Content>().load("ui/theme.toml").unwrap();
    test.service::<Ui>().set_theme(&theme);
    test.steps(2);
    (test, theme)
}

#[test]
fn the_built_in_themes_have_no_mistakes_and_the_same_classes() {
    for theme in [Theme::standard(), Theme::pixel()] {
        assert_eq!(theme.problems(), [""; 0]);
        let mut test = screen(|_, ui| {
            ["primary", "danger", "muted", "title", "warning", "cell", "bare"]
                .into_iter()
                .for_each(|class| _ = ui.label("x").class(class))
        });
        test.service::<Ui>().set_theme(&theme);
        test.step();
        assert_eq!(notes(), "");
    }
}

#[test]
fn a_file_recolours_the_standard_theme_and_has_pictures_and_sounds_beside_it() {
    let folder = tempdir().unwrap();
    let (mut test, _) = themed(folder.path(), "[colors]\nraised = '#f00'");
    assert_eq!(pixel(&test.step().screenshot(), 30, 30), [255, 0, 0, 255]);

    crate::drawing::quarters(8).to_image().unwrap().save_png(folder.path().join("ui/box.png")).unwrap();
    fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tour/assets/coin.wav"),
        folder.path().join("ui/tick.wav"),
    )
    .unwrap();
    let toml = "[button]\nbackground = '#fff'\nimage = { file = 'box.png', border = 3 }\nfocused.sound = 'tick.wav'\ndisabled.sound = 'tick.wav'";
    let (mut test, theme) = themed(folder.path(), toml);
    assert_eq!((theme.problems().len(), pixel(&test.screenshot(), 58, 1)), (0, [0, 255, 0, 255]));
    let is_heard = |test: &mut Test| test.steps(90).take_samples_mixed().iter().any(|sample| sample[0].abs() > 0.01);
    assert!(!is_heard(&mut test) && is_heard(test.tap(Key::Down)) && !is_heard(test.tap(Key::Enter)));
    assert!(is_heard(test.click_widget("Locked")));
}

#[test]
fn a_theme_of_version_1_opens_whole() {
    let folder = tempdir().unwrap();
    let (test, theme) = themed(folder.path(), include_str!("../../fixtures/theme-1.toml"));
    assert_eq!((theme.problems(), pixel(&test.screenshot(), 30, 30)), (vec![], [0, 0x40, 0xc0, 255]));
}

#[test]
fn each_mistake_is_named_with_its_line_and_the_rest_still_counts() {
    let mistakes = [
        ("version = 2", "newer engine"),
        ("[buton]", "button"),
        ("[button]\nradius = 'round'", "must be a number"),
        ("backgrund = '#fff'", "background"),
        ("border = 'pink'", "such as \"#ffcc00\""),
        ("padding = [1, 2, 3]", "or two"),
        ("scale = nan", "between"),
        ("image = { file = 'gone.png', border = 2 }", "gone.png"),
        ("color = #ffffff", "in quotes"),
        ("opacity 1", "not valid TOML"),
    ];
    let toml = mistakes.map(|it| it.0).join("\n") + "\n\n[colors]\nraised = '#00f'";
    let folder = tempdir().unwrap();
    let (test, theme) = themed(folder.path(), &toml);
    assert_eq!(theme.problems().len(), mistakes.len(), "{:#?}", theme.problems());
    for ((problem, mistake), line) in theme.problems().iter().zip(mistakes).zip([1, 2, 4, 5, 6, 7, 8, 9, 10, 11]) {
        assert_mentions(problem, &[&format!("ui/theme.toml, line {line}:"), mistake.1]);
    }
    assert_eq!(
        (notes().matches("ERROR").count(), pixel(&test.screenshot(), 30, 30)),
        (mistakes.len(), [0, 0, 255, 255])
    );
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_saved_theme_shows_at_once() {
    let folder = tempdir().unwrap();
    let (mut test, _) = themed(folder.path(), "");
    fs::write(folder.path().join("ui/theme.toml"), "[button]\nmin_size = 77").unwrap();
    wait_until("the theme reloads", || (test.step().widget("Go").bounds.h == 77.0).then_some(()));
}

#[test]
fn an_unknown_class_and_wrong_markup_name_their_place_once() {
    let mut test = screen(|_, ui| _ = ui.markup("A [bold]word").class("shiny"));
    assert_eq!(test.steps(3).widgets()[0].text, "A [bold]word");
    let log = notes();
    assert_eq!(log.matches("themes.rs:").count(), 2, "{log}");
    assert_mentions(log, &["`[bold]` at character 3", "accent", "[class.shiny]"]);
}
