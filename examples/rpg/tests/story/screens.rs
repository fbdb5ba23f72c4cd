//! What the walkthrough passes by: the mouse, the options, and setbacks.

use crate::{bot::*, walkthrough::cell};
use engine::{prelude::*, translation::Translations};
use engine_tests::{pixel, tempdir};
use rpg::{area::*, foes::Rat, hero::Hero, items::*, progress::Progress, props::*, screens::*};

/// Skips the greeting, and hands the hero a sword.
pub fn armed(test: Test) -> Bot {
    let mut bot = Bot::start(test, Device::Keyboard);
    bot.test.tap(Key::Escape).steps(2);
    bot.test.service_mut::<Progress>().bag.add(Item::Sword);
    bot.test.service_mut::<Progress>().mark("armed");
    bot
}

pub fn in_the_workings(test: Test) -> Bot {
    let mut bot = armed(test);
    Area::enter("workings", VILLAGE, bot.test.cx()).unwrap();
    bot.test.step();
    bot.wait_for::<Area>();
    bot
}

#[test]
fn an_item_goes_only_where_it_fits_and_a_click_uses_it() {
    let saves = tempdir().unwrap();
    let mut test = armed(setup(saves.path()).without_drawing().start()).test;
    for item in [Item::Potion, Item::CinderBlade, Item::Bell] {
        test.service_mut::<Progress>().bag.add(item);
    }
    test.service_mut::<Progress>().wounds = 5;
    let places = |test: &mut Test| {
        let progress = test.steps(2).service::<Progress>();
        [Item::Sword, Item::CinderBlade, Item::Bell, Item::Potion].map(|item| progress.bag.find(item))
    };
    assert_eq!(places(test.tap(Key::E).steps(2)), [Some(0), Some(4), Some(1), Some(3)]);
    assert_eq!(places(test.drag_widget("place-3", "place-0")), [Some(0), Some(4), Some(1), Some(3)]);
    assert_eq!(places(test.drag_widget("place-4", "place-0")), [Some(4), Some(0), Some(1), Some(3)]);
    assert_eq!(places(test.click_widget("place-4")), [Some(0), Some(4), Some(1), Some(3)]);
    assert_eq!(places(test.drag_widget("place-1", "place-9")), [Some(0), Some(4), Some(9), Some(3)]);
    assert_eq!(test.service::<Progress>().hearts(), 1, "without the bell");
    assert_eq!(places(test.click_widget("place-3"))[3], None);
    assert_eq!(test.service::<Progress>().hearts(), 4);
}

#[test]
fn the_options_and_a_save_from_the_menu_are_there_in_the_next_run() {
    let saves = tempdir().unwrap();
    let start = || setup(saves.path()).without_drawing().start();
    let mut test = armed(start()).test;
    test.tap(Key::Escape).steps(3).click_widget("save").steps(3);
    assert_eq!(test.widget("saved").text, "Saved");
    test.tap(Key::Escape).steps(3).click_widget("options").steps(3);
    test.focus_widget("language").step().tap(Key::Right).steps(2).click_widget("Steuerung").steps(3);
    test.focus_widget("Bag-0").steps(20).tap(Key::Enter).steps(2).tap(Key::I).steps(20);

    let mut test = start();
    assert_eq!(test.steps(2).widget("continue").text, "Fortsetzen");
    test.click_widget("continue").steps(3);
    assert!(test.service::<Scenes>().is_top::<Area>() && test.service::<Translations>().language() == "de");
    assert!(test.tap(Key::E).steps(2).service::<Scenes>().is_top::<Area>());
    assert!(test.tap(Key::I).steps(2).service::<Scenes>().is_top::<Inventory>());
}

#[test]
fn a_hero_who_faints_gets_up_at_the_entrance() {
    let saves = tempdir().unwrap();
    let mut bot = in_the_workings(setup(saves.path()).without_drawing().start());
    let entrance = bot.position();
    bot.test.component_mut::<Hero>().at.position = cell(16, 23);
    bot.test.steps(30).assert_rewinds(20);
    bot.wait_for::<Fainted>().act().test.steps(50);
    assert!(bot.is_on::<Fainted>(), "a press that comes at once was meant for the sword");
    bot.act().wait_for::<Area>();
    assert_eq!((bot.position(), bot.test.service::<Progress>().hearts()), (entrance, 5));
}

#[test]
fn the_lever_fetches_a_crate_out_of_a_corner() {
    let saves = tempdir().unwrap();
    let mut bot = in_the_workings(setup(saves.path()).without_drawing().start());
    bot.test.cx().remove_components::<Rat>();
    bot.test.component_mut::<Crate>().at.position = cell(24, 18);
    bot.test.component_mut::<Hero>().at.position = cell(38, 24);
    bot.approach(|it: &Lever| Some(it.at.position));
    assert!(bot.test.component::<Crate>().at.position.distance(cell(31, 19)) < 1.0);
}

#[test]
fn the_mine_is_dark_but_for_its_fires_and_the_hearts() {
    let saves = tempdir().unwrap();
    in_the_workings(setup(saves.path()).without_drawing().start()).test.tap(Key::F5).step();
    let mut test = setup(saves.path()).options(Options::new().data_folder(saves.path()).size((384, 216))).start();
    let picture = test.step().tap(Key::F9).steps(3).screenshot();
    let red_at = |test: &Test, point: Vec2| {
        let at = test.component::<engine::scene::CameraRig>().world_to_screen(point).as_uvec2();
        pixel(&picture, at.x, at.y)[0]
    };
    let (by_the_fire, far_from_it) = (red_at(&test, cell(6, 24)), red_at(&test, cell(23, 22) + vec2(6.0, 34.0)));
    assert!(by_the_fire / 2 > far_from_it, "{by_the_fire} and {far_from_it}");
    assert_eq!(pixel(&picture, 9, 9)[..3], [0xe8, 0x43, 0x4f]);
}

#[test]
fn the_potion_that_is_pressed_in_the_bag_goes_and_the_hearts_show_it() {
    let saves = tempdir().unwrap();
    let mut test = armed(setup(saves.path()).options(Options::new().size((384, 216))).start()).test;
    for _ in 0..2 {
        test.service_mut::<Progress>().bag.add(Item::Potion);
    }
    test.service_mut::<Progress>().wounds = 4;
    let red_in_the_corner = |test: &mut Test| {
        let picture = test.steps(4).screenshot();
        let corner = (0..20).flat_map(|y| (0..66).map(move |x| (x, y)));
        corner.filter_map(|(x, y)| picture.pixel(x, y)).filter(|it| it.r > 2.0 * it.g && it.r > 0.25).count()
    };
    let wounded = red_in_the_corner(test.tap(Key::E).steps(2));
    assert!(test.widgets().iter().all(|widget| widget.key != "potions"), "the HUD's count would be stale");
    let healed = red_in_the_corner(test.click_widget("place-4"));
    assert!(healed > wounded * 3 / 2, "from {wounded} to {healed}");
    assert_eq!(test.service::<Progress>().bag.places[3..5], [Some(Item::Potion), None]);
    assert_eq!(test.tap(Key::E).steps(3).widget("potions").text, "1");
}

#[test]
fn on_a_phone_every_screen_fits_and_a_finger_can_hit_its_buttons() {
    for (size, least_height) in [((390, 664), 38.0), ((844, 340), 30.0)] {
        let saves = tempdir().unwrap();
        let mut test = setup(saves.path()).without_drawing().start();
        test.resize(size, 1.0).steps(2);
        let check = |test: &mut Test, screen: &str| {
            test.steps(20);
            let canvas = test.service::<Window>().bounds();
            let zoom = (vec2(size.0 as f32, size.1 as f32) / canvas.size()).min_element();
            for widget in test.widgets().iter().filter(|it| it.active && it.click_point.is_some()) {
                let name = format!("{:?} of {screen} at {size:?}: {:?}", widget.key, widget.bounds);
                assert!(widget.bounds.x >= -0.5 && widget.bounds.right() <= canvas.w + 0.5, "{name}");
                assert!(!widget.focusable || widget.bounds.h * zoom >= least_height, "{name}");
            }
        };
        check(&mut test, "title");
        test.click_widget("new-game").steps(240);
        check(&mut test, "dialogue");
        test.tap(Key::Escape).steps(2).touch(0, vec2(100.0, 100.0)).lift(0);
        check(&mut test, "play");
        check(test.tap(Key::E), "bag");
        check(test.tap(Key::E).steps(3).tap(Key::Escape), "pause");
        check(test.click_widget("options"), "options");
        check(test.click_widget("Controls"), "controls");
    }
}
