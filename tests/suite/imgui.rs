use crate::support::*;
use engine::imgui::{Condition, ImGui, Ui};

#[game(clear_color = Color::RED)]
struct Tool {
    clicks: u32,
    name: String,
    picture: Texture,
    /// The middles of the button and the field, and the picture's corner.
    places: [Vec2; 3],
}

#[hooks]
impl Tool {
    fn end_frame(&mut self, ui: &Ui, imgui: &ImGui) -> engine::Result {
        let window = ui.window("Tool").position([0.0, 0.0], Condition::Always).size([150.0, 150.0], Condition::Always);
        let built = window.build(|| {
            let corner = || Vec2::from(ui.item_rect_min());
            self.clicks += u32::from(ui.button("Click"));
            self.places[0] = corner() + 8.0;
            ui.input_text("Name", &mut self.name).build();
            self.places[1] = corner() + 8.0;
            imgui.image(&self.picture, vec2(20.0, 20.0)).map(|()| self.places[2] = corner())
        });
        built.unwrap_or(Ok(()))
    }
}

fn tool(options: Options) -> TestGame<Tool> {
    let picture = Texture::new(Image::from_fn((2, 2), |_, y| if y == 0 { Color::GREEN } else { Color::BLUE }).unwrap());
    let mut test = setup(Tool { clicks: 0, name: String::new(), picture, places: Default::default() })
        .options(options.size((300, 200)))
        .start();
    test.steps(3);
    test
}

#[test]
fn windows_built_in_end_frame_lie_on_top_and_show_textures_upright() {
    let test = tool(Options::new());
    let (picture, [x, y]) = (test.screenshot(), test.game().places[2].as_uvec2().to_array());
    assert!(pixel(&picture, 100, 130)[0] < 60);
    assert_eq!(pixel(&picture, 250, 100), [255, 0, 0, 255]);
    assert_eq!([pixel(&picture, x + 10, y + 1), pixel(&picture, x + 10, y + 18)], [[0, 255, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_translucent_picture_is_as_bright_as_on_the_canvas() {
    let mut test = tool(Options::new());
    test.game_mut().picture = Texture::new(Image::new((2, 2), Color::rgba8(0, 255, 0, 128)).unwrap());
    let picture = test.step().screenshot();
    let [x, y] = test.game().places[2].as_uvec2().to_array();
    let behind = pixel(&picture, 100, 130)[1];
    let shown = pixel(&picture, x + 10, y + 10)[1];
    assert!(shown.abs_diff(128 + behind / 2) <= 2, "{shown} over {behind}");
}

#[test]
fn it_takes_the_mouse_and_the_keyboard_and_says_so() {
    let mut test = tool(Options::new());
    let [button, field, _] = test.game().places;
    let wants = |imgui: &ImGui| [imgui.wants_mouse(), imgui.wants_keyboard()];
    assert_eq!(test.move_mouse(vec2(250.0, 100.0)).steps(2).call(wants), [false, false]);
    assert_eq!(test.click(button).steps(4).game().clicks, 1);
    test.click(field).steps(4).type_text("Zoëx").steps(2).tap(Key::Backspace).steps(4);
    assert_eq!(test.call(wants), [true, true]);
    assert_eq!(test.game().name, "Zoë");
}

#[test]
fn it_covers_the_window_whatever_the_virtual_resolution() {
    let mut test = tool(Options::new().resolution((30, 20)));
    let button = test.game().places[0];
    assert_eq!(test.click(button / 10.0).steps(4).game().clicks, 1);
}
