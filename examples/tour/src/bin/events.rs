//! The window's events, and one of the game's own. Closing the window takes two tries.

use engine::prelude::*;

struct Clicked(Vec2);

#[game(size = (640, 360))]
struct Journal(Vec<String>);

const WARNING: &str = "Close again to leave";

#[hooks]
impl Journal {
    fn update(&self, mouse: &Mouse, cx: &Context) {
        if mouse.was_pressed(MouseButton::Left) {
            cx.emit(Clicked(mouse.position()));
        }
    }

    #[event]
    fn clicked(&mut self, click: &Clicked) {
        self.0.push(format!("Clicked at {}", click.0));
    }

    #[event]
    fn resized(&mut self, event: &WindowResized) {
        self.0.push(format!("Resized to {}", event.size));
    }

    #[event]
    fn dropped(&mut self, file: &FileDropped) {
        self.0.push(format!("Dropped {}", file.path.display()));
    }

    #[event]
    fn closing(&mut self, request: &CloseRequested) {
        if self.0.last().is_none_or(|last| last != WARNING) {
            self.0.push(WARNING.into());
            request.hold();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(self.0[self.0.len().saturating_sub(13)..].join("\n"), vec2(20.0, 20.0));
    }
}

fn main() -> engine::Result {
    Journal(vec!["Click, resize, drop a file, or close".into()]).run()
}
