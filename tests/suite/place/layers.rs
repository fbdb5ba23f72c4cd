use super::*;
use crate::drawing::*;

#[component(layer = "screen", draw_order = -5)]
struct Hud;

#[hooks]
impl Hud {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, 8.0, 8.0), Color::BLUE);
    }
}

#[component(y_sort)]
struct Player(#[transform] Transform);

fn actor(cx: &Context, y: f32, color: Color) -> (Handle<Player>, Handle<Square>) {
    let actor = cx.add_component(Player(vec2(32.0, y).into()));
    (actor, cx.add_child(actor, colored(0.0, 0.0, color)))
}

#[test]
fn a_layer_counts_before_a_draw_order_and_the_screens_has_no_camera() {
    let mut test = start(Empty);
    test.cx().add_component(Hud);
    test.cx().add_component(CameraRig::at(vec2(532.0, 532.0)));
    let [near, far] = [Color::RED, Color::GREEN].map(|color| test.cx().add_component(colored(505.0, 505.0, color)));
    test.cx().set_draw_order(far, 1_000_002);
    test.service_mut::<Layers>().assign(far, "background").unwrap();
    let shot = test.step().screenshot();
    assert_eq!([pixel(&shot, 4, 4), pixel(&shot, 12, 12)], [BLUE, RED]);

    test.cx().remove_component(near);
    test.service_mut::<Layers>().get_mut("screen").unwrap().visible = false;
    assert_eq!(pixel(&test.step().screenshot(), 4, 4), GREEN);
}

#[test]
fn the_lower_is_in_front_and_children_sort_with_their_parent() {
    let mut test = start(Empty);
    let ((walker, _), _) = (actor(test.cx(), 34.0, Color::RED), actor(test.cx(), 30.0, Color::GREEN));
    // By its own y the hat would be behind both.
    test.cx().add_child(walker, Square { color: Color::BLUE, ..square(0.0, -10.0) });
    let shot = test.step().screenshot();
    assert_eq!([pixel(&shot, 32, 32), pixel(&shot, 32, 24)], [RED, BLUE]);

    test.cx().get_mut(walker).unwrap().0.position.y = 29.0;
    let shot = test.steps(2).screenshot();
    assert_eq!([pixel(&shot, 32, 32), pixel(&shot, 32, 20), pixel(&shot, 32, 18)], [GREEN, GREEN, BLUE]);
}

#[test]
fn a_whole_layer_can_sort_by_y_and_move_less_than_the_camera() {
    let mut test = start(Empty);
    let hills = Layer::world("hills").with_parallax(vec2(0.25, 1.0));
    test.service_mut::<Layers>().set([hills, Layer::world("world").y_sorted()]).unwrap();
    let hill = test.cx().add_component(square(0.0, -20.0));
    test.service_mut::<Layers>().assign(hill, "hills").unwrap();
    test.cx().add_component(colored(40.0, 4.0, Color::RED));
    test.cx().add_component(colored(40.0, 0.0, Color::GREEN));
    test.cx().add_component(CameraRig::at(vec2(40.0, 0.0)));
    let shot = test.step().screenshot();
    assert_eq!([pixel(&shot, 22, 12), pixel(&shot, 32, 32)], [WHITE, RED]);
}

#[test]
fn an_overlay_scene_covers_every_layer_of_the_scene_below_and_has_no_camera() {
    #[component]
    struct Level;

    #[hooks]
    impl Level {
        fn initialize(&self, cx: &Context) {
            cx.add_component(Hud);
            cx.add_component(CameraRig::at(vec2(500.0, 500.0)));
            cx.add_component(colored(500.0, 500.0, Color::GREEN));
        }
    }

    let mut test = start(Empty);
    test.service::<Scenes>().push(Level);
    test.steps(2).service::<Scenes>().push_overlay(colored(0.0, 0.0, Color::RED));
    let shot = test.steps(2).screenshot();
    assert_eq!([pixel(&shot, 4, 4), pixel(&shot, 32, 32)], [RED, GREEN]);
}

#[test]
fn wrong_layers_are_explained() {
    let mut test = start(Empty);
    let set = |names: &[&str]| test.service_mut::<Layers>().set(names.iter().copied().map(Layer::world));
    assert_mentions(set(&["sky"]).unwrap_err(), &["no layer is named \"world\""]);
    assert_mentions(set(&["world", "sky", "sky"]).unwrap_err(), &["two layers", "sky"]);
    set(&["world", "hud"]).unwrap();
    test.cx().add_component(Hud);
    assert_mentions(test.try_steps(1).unwrap_err(), &["`Hud`", "\"screen\"", "\"hud\"", "Layers::set"]);
}
