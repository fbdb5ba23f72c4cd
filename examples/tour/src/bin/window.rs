//! The window's settings while the game runs, with a virtual resolution. The keys are on the screen.

use engine::prelude::*;

#[game(title = "Settings", size = (640, 360), min_size = (320, 180), resolution = (320, 180), clear_color = Color::hex(0x203040))]
struct Settings(String);

#[hooks]
impl Settings {
    fn update(&mut self, keys: &Keyboard, window: &mut Window, clipboard: &Clipboard) {
        for key in keys.pressed() {
            match key {
                Key::F => window.toggle_fullscreen(),
                Key::I => window.set_scaling(Scaling::Integer),
                Key::L => window.set_scaling(Scaling::Letterbox),
                Key::S => window.set_size((1000, 600)),
                Key::G => window.set_cursor_grab(CursorGrab::Confined),
                Key::Escape => window.set_cursor_grab(CursorGrab::Free),
                Key::V => self.0 = clipboard.text().unwrap_or_default(),
                _ => {}
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, window: &Window, mouse: &Mouse) {
        let help =
            "F full screen · S resize\nI whole-number scaling · L letterbox\nG grab the pointer · Esc free it\nV paste";
        canvas.text(format_args!("{help}: {}", self.0), vec2(10.0, 10.0)).size(12.0);
        let facts = format_args!("{} pixels, {} monitors", window.pixel_size(), window.monitors().len());
        canvas.text(facts, vec2(10.0, 158.0)).size(12.0).color(Color::YELLOW);
        canvas.circle(mouse.position(), 6.0, Color::CYAN).outline(1.0);
    }
}

fn main() -> engine::Result {
    Settings(String::new()).run()
}
