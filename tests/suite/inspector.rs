//! The inspector, worked with the mouse. It opens at the same place each time, so its parts have fixed positions.

use crate::support::*;

#[game(clear_color = Color::BLUE)]
#[derive(Default)]
struct Garden {
    steps: u32,
    presses: u32,
    target: RenderTarget,
}

#[hooks]
impl Garden {
    fn update(&mut self, keys: &Keyboard, mouse: &Mouse) {
        self.steps += 1;
        self.presses += keys.pressed().len() as u32 + u32::from(mouse.was_pressed(MouseButton::Left));
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        graph.add_pass("map", |_: &mut Self, _: &mut Canvas, _: &Context| {}).target(&self.target).clear(Color::GREEN);
        graph.add_default_pass().input(&self.target);
    }
}

#[derive(Default)]
struct NoTraits;

#[component(game = Garden)]
#[derive(Default)]
struct Apple {
    ripe: bool,
    weight: f32,
    name: String,
    core: NoTraits,
    color: Color,
    owner: Option<u32>,
}

const PAUSE: Vec2 = vec2(48.0, 44.0);
const STEP: Vec2 = vec2(120.0, 44.0);
const TABS: [Vec2; 4] = [vec2(50.0, 67.0), vec2(130.0, 67.0), vec2(186.0, 67.0), vec2(235.0, 67.0)];
const FIRST_TYPE: Vec2 = vec2(60.0, 118.0);
const VISIBLE: Vec2 = vec2(25.0, 283.0);
const FIRST_FIELD: Vec2 = vec2(25.0, 333.0);
const ROW: Vec2 = vec2(0.0, 23.0);

fn click(test: &mut TestGame<Garden>, at: Vec2) -> &mut TestGame<Garden> {
    test.move_mouse(at).steps(2).click(at).steps(3)
}

/// With the list of apples open and the first one chosen.
fn inspect(apples: usize) -> TestGame<Garden> {
    let mut test = setup(Garden::default()).options(Options::new().size((480, 480))).start();
    for _ in 0..apples {
        test.cx().add_component(Apple { color: Color::rgba(f32::NAN, 0.0, 0.0, 1.0), ..Apple::default() });
    }
    test.tap(Key::F12).steps(2);
    click(click(&mut test, FIRST_TYPE), FIRST_TYPE + vec2(0.0, 17.0));
    test
}

#[test]
fn a_components_fields_are_changed_by_clicking_dragging_and_typing_unseen_by_the_game() {
    let mut test = inspect(2);
    click(&mut test, FIRST_FIELD).move_mouse(FIRST_FIELD + ROW).steps(2).press(MouseButton::Left).steps(2);
    test.move_mouse(FIRST_FIELD + ROW + vec2(100.0, 0.0)).steps(2).release(MouseButton::Left).steps(2);
    click(&mut test, FIRST_FIELD + ROW * 2.0).tap(Key::G).type_text("Gala").steps(3);
    let apples = Vec::from_iter(test.cx().components::<Apple>().map(|it| (it.ripe, it.weight, it.name.clone())));
    assert_eq!(apples, [(true, 1.0, "Gala".into()), (false, 0.0, String::new())]);
    assert_eq!(test.game().presses, 0);
    assert_eq!(click(&mut test, vec2(450.0, 200.0)).game().presses, 1);
}

#[test]
fn a_component_can_be_hidden_removed_and_added() {
    let mut test = inspect(1);
    let apple = test.cx().handles::<Apple>().next().unwrap();
    assert!(!click(&mut test, VISIBLE).cx().is_visible(apple));
    assert!(!click(&mut test, VISIBLE + vec2(180.0, 0.0)).cx().has_component(apple));
    click(click(&mut test, vec2(100.0, 90.0)), vec2(100.0, 114.0));
    assert_eq!(test.cx().components::<Apple>().count(), 1);
}

#[test]
fn it_pauses_steps_and_slows_the_game_and_closing_it_ends_the_pause() {
    let mut test = inspect(0);
    let steps_in = |test: &mut TestGame<Garden>, act: &dyn Fn(&mut TestGame<Garden>)| {
        let before = test.game().steps;
        act(test);
        test.steps(60).game().steps - before
    };
    assert_eq!(steps_in(click(&mut test, PAUSE), &|_| ()), 0);
    assert_eq!(steps_in(&mut test, &|test| _ = click(test, STEP)), 1);
    click(click(&mut test, vec2(175.0, 44.0)), PAUSE);
    let expected = 60.0 * test.cx().time_scale();
    assert!(expected < 20.0 && (steps_in(&mut test, &|_| ()) as f32 - expected).abs() <= 1.0);
    assert!(steps_in(click(&mut test, PAUSE), &|test| _ = test.tap(Key::F12)) > 0);
    assert_eq!(test.screenshot().pixel(200, 200), Some(Color::BLUE));
}

#[test]
fn the_games_fields_the_hooks_times_and_each_target_are_shown() {
    let mut test = inspect(0);
    click(click(&mut test, TABS[1]), vec2(60.0, 87.0));
    test.move_mouse(vec2(50.0, 130.0)).steps(2).press(MouseButton::Left).steps(2);
    assert_eq!(test.move_mouse(vec2(150.0, 130.0)).steps(2).release(MouseButton::Left).game().presses, 20);
    let report = click(&mut test, TABS[2]).cx().reflect().frame_report();
    assert!(report.hooks.iter().any(|it| (&*it.owner, it.hook) == ("Garden", "update") && !it.time.is_zero()));
    assert_eq!(
        Vec::from_iter(report.passes.iter().map(|it| (&*it.name, it.inputs.len()))),
        [("map", 0), ("default", 1)]
    );
    let green = |test: &TestGame<Garden>| count_pixels(&test.screenshot(), |it| it == [0, 255, 0, 255]);
    assert_eq!((green(&test), green(click(&mut test, TABS[3]))), (0, 120 * 120));
}

#[test]
fn the_last_of_100_000_components_is_found_without_building_the_other_rows() {
    let test = inspect(100_000);
    let kind = test.cx().reflect().component_types().next().unwrap();
    let last = test.cx().handles::<Apple>().last().unwrap();
    assert_eq!((kind.count(), kind.handles(99_999..100_005)), (100_000, vec![last.into()]));
    let vertices = test.service_mut::<engine::imgui::ImGui>().context_mut().unwrap().io().metrics_render_vertices();
    assert!((100..10_000).contains(&vertices), "{vertices}");
}

const SLIDER: [Vec2; 2] = [vec2(410.0, 404.0), vec2(780.0, 404.0)];
const STEP_BACK: Vec2 = vec2(428.0, 427.0);
const STEP_FORWARD: Vec2 = vec2(486.0, 427.0);

fn wide_garden() -> TestGame<Garden> {
    setup(Garden::default()).options(Options::new().size((800, 480))).start()
}

#[test]
fn the_timeline_drags_and_steps_both_ways_and_the_game_plays_on_from_an_edit() {
    let mut test = wide_garden();
    test.steps(7).tap(Key::F12).steps(40);
    let steps = |test: &mut TestGame<Garden>| test.game().steps;
    let middle = steps(click(&mut test, SLIDER[0].midpoint(SLIDER[1])));
    assert!((24..34).contains(&middle) && steps(test.steps(5)) == middle, "{middle}");
    assert_eq!(
        [STEP_BACK, STEP_BACK, STEP_FORWARD].map(|it| steps(click(&mut test, it))),
        [middle - 1, middle - 2, middle - 1]
    );
    assert_eq!(steps(click(&mut test, SLIDER[0] - vec2(4.0, 0.0))), 8, "it began to keep steps when it was opened");
    let present = steps(click(&mut test, SLIDER[1] + vec2(2.0, 0.0)));
    assert!(present > 47 && steps(click(&mut test, STEP_FORWARD)) == present + 1, "{present}");

    click(&mut test, SLIDER[0] - vec2(4.0, 0.0)).game_mut().presses = 100;
    click(&mut test, PAUSE).steps(5);
    assert!((12..18).contains(&test.game().steps) && test.game().presses == 100);
}

#[stored]
#[derive(Clone, Default, Debug, PartialEq)]
struct Core {
    is_rotten: bool,
    pips: Vec<Pip>,
}

#[stored]
#[derive(Clone, Debug, PartialEq)]
struct Pip {
    count: u8,
    picture: Texture,
}

#[component(game = Garden)]
struct Pear(Core);

#[test]
fn fields_inside_a_stored_type_are_edited_and_its_assets_stay() {
    let (mut test, picture) = (wide_garden(), Texture::new(Image::new((1, 1), Color::RED).unwrap()));
    let pips = |count| vec![Pip { count, picture: picture.clone() }];
    test.cx().add_component(Pear(Core { is_rotten: false, pips: pips(1) }));
    test.tap(Key::F12).steps(2);
    let row = |y: f32, indent: f32| FIRST_FIELD + vec2(21.0 * indent, y);
    for place in
        [FIRST_TYPE, FIRST_TYPE + vec2(0.0, 17.0), row(-3.0, 0.0), row(17.0, 1.0), row(37.0, 1.0), row(54.0, 2.0)]
    {
        click(&mut test, place);
    }
    test.move_mouse(row(74.0, 4.0)).steps(2).press(MouseButton::Left).steps(2);
    test.move_mouse(row(74.0, 4.0) + vec2(50.0, 0.0)).steps(2).release(MouseButton::Left).steps(2);

    assert_eq!(test.component::<Pear>().0, Core { is_rotten: true, pips: pips(11) });
}

struct Ripeness(bool);

engine::register!(engine::inspector::FIELD_EDITORS, game = Garden, name = "Ripeness", value = edit_ripeness);

fn edit_ripeness(ui: &engine::imgui::Ui, name: &str, value: &mut dyn std::any::Any) -> bool {
    value.downcast_mut().map(|Ripeness(is_ripe)| ui.checkbox(name, is_ripe)).is_some()
}

#[test]
fn a_plugins_editor_changes_its_type_and_an_added_part_is_edited_under_the_fields() {
    #[component(game = Garden)]
    struct Pear(Ripeness);

    let mut test = setup(Garden::default()).options(Options::new().size((480, 480))).start();
    let pear = test.cx().add_component(Pear(Ripeness(false)));
    test.cx().add_part(pear, false);
    test.tap(Key::F12).steps(2);
    click(click(&mut test, FIRST_TYPE), FIRST_TYPE + vec2(0.0, 17.0));
    assert!(click(&mut test, FIRST_FIELD).component::<Pear>().0.0);
    click(click(&mut test, FIRST_FIELD + vec2(20.0, 19.0)), FIRST_FIELD + vec2(21.0, 40.0));
    assert!(*test.cx().part::<bool>(pear).unwrap());
}
