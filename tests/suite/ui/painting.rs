use super::*;

fn draw_calls(test: &Test) -> usize {
    test.service::<Graphics>().stats().draw_calls
}

#[test]
fn five_hundred_widgets_in_scrolling_lists_are_one_draw_call_in_both_themes() {
    for theme in [Theme::standard(), Theme::pixel()] {
        let mut test = prepare(|values, ui| {
            ui.panel("all").columns(5).text_size(10.0).show(|ui| {
                for list in 0..5 {
                    ui.list(list).height(1500.0).show(|ui| {
                        for row in 0..50 {
                            ui.button((row, "A button's caption")).height(11.0);
                            ui.text_field((row + 50, ""), &mut values.name)
                                .hint("Far too long a hint to fit into this small box")
                                .height(12.0);
                        }
                    });
                }
            });
        })
        .options(Options::new().size((1200, 1500)))
        .start();
        test.service::<Ui>().set_theme(&theme);
        test.service::<Ui>().set_scale(if theme.font().native_size().is_some() { 0.2 } else { 1.0 });
        assert_eq!(draw_calls(test.steps(2)), 1, "{:?}", test.service::<Graphics>().stats());
        assert!(test.service::<Graphics>().stats().quads > 8000);
    }
}

#[test]
fn a_list_cuts_its_content_exactly_as_a_clip_would_even_when_that_is_turned() {
    fn paint(canvas: &mut Canvas, area: Rect, angle: f32) {
        canvas.circle(area.center(), 70.0, Color::RED);
        canvas.text("Cut", area.top_left() - 20.0).size(90.0);
        canvas.rect(area.grown(5.0), Color::BLUE).rotation(angle).outline(9.0);
    }
    for angle in [0.0, 0.5] {
        let mut test = drawn(|values, ui| {
            let (angle, bare) =
                (values.volume, Style::new().look(WidgetState::Normal, Look::new().border(0.0, Color::TRANSPARENT)));
            ui.label(".");
            ui.list("list").at(Vec2::splat(99.0)).padding(1.0).style(&bare).background(Color::TRANSPARENT).show(|ui| {
                ui.custom("art", move |canvas, area, _| paint(canvas, area, angle)).size(Vec2::splat(100.0));
            });
        });
        test.game_mut().values.volume = angle;
        let area = Rect::new(100.0, 100.0, 100.0, 100.0);
        let mut clipped = crate::drawing::sketch(Options::new().size((800, 600)), move |canvas| {
            canvas.text(".", Vec2::ZERO).size(18.0).color(Color::hex(0xeef1fa));
            canvas.clip(area);
            paint(canvas, area, angle);
        });
        assert_same_picture(&test.step().screenshot(), &clipped.step().screenshot(), 2);
        assert_eq!(draw_calls(&test), 1);
    }
}

#[test]
fn states_are_eased_and_one_widget_can_have_a_style_of_its_own() {
    let mut test = drawn(|_, ui| {
        let look = |color| Look::new().background(color).brightness(0.0);
        let style =
            Style::new().look(WidgetState::Normal, look(Color::BLUE)).look(WidgetState::Hovered, look(Color::RED));
        ui.button(("own", "")).size(Vec2::splat(100.0)).style(&style).pointer_only();
        ui.button(("usual", "")).size(Vec2::splat(100.0)).pointer_only();
    });
    assert_eq!([50, 150].map(|y| pixel(&test.screenshot(), 50, y)), [[0, 0, 255, 255], [0x33, 0x3c, 0x60, 255]]);
    test.move_mouse(Vec2::splat(50.0));
    let reds = [(); 8].map(|()| pixel(&test.step().screenshot(), 50, 50)[0]);
    assert!(reds[..7].is_sorted_by(|a, b| a < b) && reds[0] < 40 && reds[7] == 255, "{reds:?}");
}

#[test]
fn a_screen_that_does_not_change_allocates_nothing() {
    let mut test = drawn(|values, ui| {
        everything(values, ui);
        ui.markup("[wave]Hello[/], {name}").fill("name", &values.name);
        ui.markup("[link=map]A map[/] and [tooltip=Sharp]a sword[/]").shrink_to_fit().width(99.0);
        ui.custom_from("bag", |game: &Screen, canvas, area| {
            canvas.circle(area.center(), game.values.bag.len() as f32, Color::RED);
        });
        let page = values.page;
        ui.custom("map", move |canvas, area, _| _ = canvas.rect(area.grown(page as f32), Color::RED)).size(Vec2::ONE);
    });
    let mut assert_steady = |prepare: fn(&mut Test) -> &mut Test| {
        prepare(&mut test).steps(70);
        assert_eq!(allocation_counter::measure(|| _ = test.steps(70)).count_total, 0);
    };
    assert_steady(|test| test.focus_widget("Hints"));
    assert_steady(|test| test.click_widget("Land"));
    assert_steady(|test| {
        test.tap(Key::Escape).step().focus_widget("Name").step().type_text("Zoë").step().tap(GamepadButton::South)
    });
}

#[game]
struct Late;

#[hooks]
impl Late {
    fn draw(&self, ui: &Ui) {
        ui.label("Too late");
    }
}

#[test]
fn a_widget_that_is_declared_while_drawing_is_explained() {
    assert_eq!(start(Late).steps(3).widgets(), []);
    assert_mentions(notes(), &["painting.rs:", "declare it in `update`"]);
}

#[component]
struct Radar(Vec<Color>);

#[hooks]
impl Radar {
    fn update(&self, ui: &Ui) {
        ui.custom_from("radar", |radar: &Self, canvas, area| _ = canvas.rect(area, radar.0[0])).size(Vec2::splat(20.0));
    }
}

#[test]
fn each_component_paints_its_custom_widget_from_its_own_fields() {
    let mut test = start(Empty);
    let [first, _] = [Color::RED, Color::BLUE].map(|color| test.cx().add_component(Radar(vec![color])));
    let picture = test.steps(2).screenshot();
    assert_eq!([10, 38].map(|y| pixel(&picture, 10, y)), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    test.cx().remove_component(first);
    assert_eq!(pixel(&test.steps(2).screenshot(), 10, 10), [0, 0, 255, 255]);
}

#[game]
struct Toolbar(Texture, u32);

#[hooks]
impl Toolbar {
    fn update(&mut self, ui: &Ui) {
        ui.column().width(64.0).show(|ui| {
            self.1 += u32::from(ui.image_button("Open the map", &self.0).width(40.0).pressed());
        });
    }
}

#[test]
fn a_picture_is_a_button_with_a_name_and_no_box() {
    let mut test = start(Toolbar(Texture::new(Image::from_fn([4, 4], |_, _| Color::GREEN).unwrap()), 0));
    let picture = test.move_mouse(Vec2::splat(63.0)).step().move_mouse(Vec2::splat(62.0)).steps(20).screenshot();
    let button = test.widget("Open the map");
    assert_eq!((button.role, button.bounds), (Role::Button, Rect::new(12.0, 0.0, 40.0, 40.0)));
    assert_eq!(pixel(&picture, 32, 20), [0, 255, 0, 255]);
    assert_eq!(pixel(&picture, 13, 20), pixel(&picture, 0, 63));
    test.click_widget("Open the map").step().tap(Key::Enter).step();
    assert_eq!(test.game().1, 2);
}
