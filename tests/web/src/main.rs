//! Logs what reaches it, and does one thing for each key. It has a page of its own.

#![forbid(unsafe_code)]

use engine::{
    FocusChanged, GraphicsReset, WindowResized,
    content::{Loading, Shared},
    links::Links,
    log::info,
    prelude::*,
    snapshots::*,
    storage::SaveFailed,
};

const MARKUP: &str = "<img src=x onerror=alert(1)>";
/// By its ending, it does not come with the program.
const LATE: &str = "late.wav";
const PICTURE: &str = "coin #1 %20 süß.png";

#[stored]
#[derive(Default)]
struct Note(String);

#[game(title = MARKUP, id = "web-probe", scheme = "probe", clear_color = Color::BLUE, filter = Filter::Nearest)]
#[derive(Default)]
struct Probe {
    count: u32,
    farewell_padding: usize,
    /// What is typed in its text field, once that is shown.
    name: Option<String>,
    #[transient]
    pictures: Option<(Texture, RenderTarget)>,
    #[transient]
    loading: Vec<Loading<Texture>>,
    #[transient]
    late: Option<Loading<Shared<String>>>,
    rare_letters: String,
    #[transient]
    password: engine::ui::Password,
}

#[hooks]
impl Probe {
    fn load_content(
        &mut self,
        content: &Content,
        graphics: &Graphics,
        audio: &Audio,
        storage: &Storage,
    ) -> engine::Result {
        let painted = RenderTarget::new((20, 20));
        graphics.draw_into(&painted, |canvas| _ = canvas.circle(Vec2::splat(10.0), 10.0, Color::GREEN))?;
        self.pictures = Some((content.load(PICTURE)?, painted));
        audio.play_music(&Music::decode(*include_bytes!("../../../examples/tour/assets/theme.ogg"))?).looped();
        info!("note: {:?}", storage.load::<Note>("note").map(|note| note.unwrap_or_default().0));
        Ok(())
    }

    fn update(&mut self, keys: &Keyboard, touches: &Touches, content: &Content, cx: &Context) -> engine::Result {
        if let Some(swipe) = touches.swipe() {
            info!("swipe {:?}", swipe.direction);
        }
        if let Some(pinch) = touches.pinch().filter(|pinch| pinch.scale != 1.0) {
            info!("pinch {:.1}", pinch.scale);
        }
        if self.loading.iter().filter_map(Loading::take).count() > 0 {
            info!("loaded {}", content.progress().fraction());
        }
        if let Some(text) = self.late.as_ref().and_then(Loading::take) {
            info!("in the background {}", text?.get());
        }
        keys.pressed().iter().try_for_each(|&key| self.obey(key, cx))
    }

    fn late_update(&mut self, ui: &engine::ui::Ui) {
        if self.name.as_mut().is_some_and(|name| ui.text_field("Name", name).changed()) {
            info!("name {}", self.name.as_deref().unwrap_or_default());
        }
        if self.name.is_some() && ui.password_field("Password", &mut self.password).changed() {
            info!("password {}", self.password.text());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::from_top_left(canvas.size() - 10.0, Vec2::splat(10.0)), Color::RED);
        canvas.text("Probe", vec2(50.0, 0.0));
        canvas.text(&self.rare_letters, vec2(50.0, 30.0));
        if let Some((loaded, painted)) = &self.pictures {
            canvas.sprite(painted, Vec2::ZERO);
            canvas.sprite(loaded, vec2(0.0, 30.0));
        }
    }

    fn unload_content(&self, storage: &Storage) {
        let _ = storage.save("farewell", &Note(self.count.to_string() + &" ".repeat(self.farewell_padding)));
    }

    #[event]
    fn input(&self, event: &engine::input::InputEvent) {
        info!("{event:?}");
    }

    #[event]
    fn focus(&self, event: &FocusChanged) {
        info!("focused {}", event.focused);
    }

    #[event]
    fn resize(&self, _: &WindowResized, window: &Window) {
        info!("resized {} {}", window.pixel_size(), window.size());
    }

    #[event]
    fn reset(&self, _: &GraphicsReset) {
        info!("graphics reset");
    }

    #[event]
    fn failed(&self, failure: &SaveFailed) {
        info!("not written {}: {}", failure.slot, failure.error);
    }

    #[event]
    fn timeline(&self, event: &TimelineEvent) {
        info!("{event:?} at {}", self.count);
    }
}

impl Probe {
    fn obey(&mut self, key: Key, cx: &Context) -> engine::Result {
        let (content, storage) = (cx.get_service::<Content>()?, cx.get_service::<Storage>()?);
        match key {
            Key::A => self.count += 1,
            Key::B => self.loading = ["later.png", "missing.png"].map(|path| content.load_in_background(path)).into(),
            Key::C => cx.get_service::<Clipboard>()?.set_text("from the game")?,
            Key::D => info!("read {}", content.load::<Shared<String>>(LATE)?.get()),
            Key::U => self.late = Some(content.load_in_background(LATE)),
            // As numbers, or the tool would find them in the program. They are Georgian, and Hebrew with its marks.
            Key::R => {
                let codes = [0x10d0, 0x10d1, 0x10d2, 0x20, 0x5e9, 0x5b8, 0x5c1, 0x5dc, 0x5b9, 0x20, 0x3be, 0x301];
                self.rare_letters = codes.into_iter().filter_map(char::from_u32).collect();
            }
            Key::V => info!("clipboard {:?}", cx.get_service::<Clipboard>()?.text()),
            Key::E => content.load::<Texture>(MARKUP).map(drop)?,
            Key::P => panic!("{MARKUP}"),
            Key::Q => cx.exit(),
            Key::F => cx.get_service_mut::<Window>()?.toggle_fullscreen(),
            Key::G => cx.get_service_mut::<Window>()?.set_cursor_grab(CursorGrab::Locked),
            Key::H => cx.get_service_mut::<Window>()?.set_cursor_grab(CursorGrab::Free),
            Key::I => self.name = Some(String::new()),
            Key::K => info!("links {:?}", cx.get_service::<Links>()?.register()),
            Key::M => info!("music {}", cx.get_service::<Audio>()?.music().position().as_secs_f32()),
            Key::N => info!("saved {:?}", storage.save("note", &Note("short".into()))),
            Key::O => info!("saved {:?}", storage.save("note", &Note("x".repeat(6 << 20)))),
            Key::Digit1 => info!("saved {:?}", storage.save("count", &Note(self.count.to_string()))),
            Key::Digit2 => info!("count {}", storage.load_or_default::<Note>("count").0),
            Key::Digit3 => info!("durability {:?}", storage.durability()),
            Key::Digit4 => storage.show_export_dialog()?,
            Key::Digit5 => cx.get_service_mut::<Window>()?.set_orientation(Orientation::Landscape),
            Key::Digit6 => info!("deleted {:?}", storage.delete("note")),
            Key::Digit7 => self.farewell_padding = 6 << 20,
            Key::Digit8 => {
                let ui = cx.get_service::<engine::ui::Ui>()?;
                let middle = |name| ui.widgets_named(name)[0].click_point.unwrap_or_default();
                info!("fields {} {}", middle("Name"), middle("Password"));
            }
            Key::S => cx.get_service::<Timeline>()?.save("quick"),
            Key::L => cx.get_service::<Timeline>()?.load("quick"),
            Key::T => info!("seconds {}", cx.time().total_seconds()),
            Key::W => info!("fullscreen {:?}", cx.get_service::<Window>()?.fullscreen()),
            Key::Y => info!("pads {}", cx.get_service::<Gamepads>()?.iter().count()),
            Key::Z => info!("slots {:?} {:?}", storage.slots(), storage.load_or_default::<Note>("farewell").0.trim()),
            _ => {}
        }
        Ok(())
    }
}

fn main() -> engine::Result {
    Probe::default().run()
}
