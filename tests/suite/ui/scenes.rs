//! Whose widgets they are: pausing, covering scenes, and many owners.

use super::*;

#[component]
struct Hud;

#[hooks]
impl Hud {
    fn update(&self, ui: &Ui) {
        ui.panel("hud").size(Vec2::splat(64.0)).background(Color::GREEN).show(|ui| {
            ["Map", "Bag"].into_iter().filter(|&text| ui.button(text).pressed()).for_each(note);
        });
    }
}

#[component]
struct Curtain;

#[hooks]
impl Curtain {
    fn update(&self, ui: &Ui, scenes: &Scenes) {
        if ui
            .button(("close", ""))
            .at(Vec2::ZERO)
            .padding(0.0)
            .size(Vec2::splat(20.0))
            .background(Color::BLUE)
            .pressed()
        {
            scenes.pop();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, 64.0, 14.0), Color::RED);
    }
}

#[test]
fn a_covered_scenes_widgets_stay_in_view_under_the_new_scene_and_take_no_input() {
    let mut test = start(Empty);
    test.service::<Scenes>().push(Hud);
    test.steps(2).tap(Key::Down).step().service::<Scenes>().push_overlay(Curtain);
    let picture = test.steps(3).move_mouse(Vec2::splat(500.0)).steps(9).screenshot();
    assert_eq!(
        [(10, 10), (40, 10), (10, 40)].map(|(x, y)| pixel(&picture, x, y)),
        [[0, 0, 255, 255], [255, 0, 0, 255], [0, 255, 0, 255]]
    );
    assert!(!test.widget("Map").active);
    assert_eq!((focus(test.tap(Key::Enter).steps(3)), notes()), ("Bag".into(), String::new()));

    test.service::<Scenes>().push(Curtain);
    assert_eq!(test.steps(2).find_widget("Map"), None);
}

#[component]
struct PauseMenu;

#[hooks]
impl PauseMenu {
    fn paused_update(&self, ui: &Ui, cx: &Context) {
        if ui.button("Resume").centered().pressed() {
            cx.resume();
        }
    }
}

#[test]
fn a_paused_game_keeps_its_widgets_under_those_of_the_pause() {
    let mut test = setup(Empty).options(Options::new()).without_drawing().start();
    test.cx().add_component(Hud);
    test.cx().add_component(PauseMenu);
    test.steps(2).tap(Key::Down).step().cx().pause();
    assert_eq!((focus(test.steps(3)), test.widget("Map").active), ("Resume".into(), false));
    assert_eq!((focus(test.tap(Key::Enter).steps(2)), test.find_widget("Resume")), ("Bag".into(), None));
}

#[test]
fn components_of_one_type_do_not_share_their_keys() {
    let mut test = setup(Empty).options(Options::new()).without_drawing().start();
    let [first, _] = [(); 2].map(|()| test.cx().add_component(Hud));
    assert_eq!((test.steps(2).service::<Ui>().widgets_named("Map").len(), notes()), (2, String::new()));
    test.cx().remove_component(first);
    assert_eq!(test.steps(2).service::<Ui>().widgets_named("Map").len(), 1);
}

#[component]
struct Loose;

#[hooks]
impl Loose {
    fn update(&self, ui: &Ui) {
        ui.button("First");
        ui.button("Second");
    }
}

#[component]
struct Blank;

#[test]
fn the_focus_comes_back_after_any_scene_that_covered_it() {
    let covers: [fn(&Scenes); 4] = [
        |scenes| scenes.push_overlay(Curtain),
        |scenes| scenes.push(Curtain),
        |scenes| scenes.push_overlay(Blank),
        |scenes| scenes.push(Blank),
    ];
    for (number, cover) in covers.into_iter().enumerate() {
        let mut test = setup(Empty).options(Options::new()).without_drawing().start();
        test.service::<Scenes>().push(Loose);
        cover(&test.steps(2).tap(Key::Down).step().service());
        test.steps(3).service::<Scenes>().pop();
        assert_eq!(focus(test.steps(3)), "Second", "{number}");
    }
}
