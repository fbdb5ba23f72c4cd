//! One line of text, to show what the feature `translation` adds to a download.

use engine::prelude::*;

#[game(id = "greeting")]
struct Greeting {
    guests: u32,
}

#[hooks]
impl Greeting {
    #[cfg(feature = "translation")]
    fn configure(&mut self, services: &mut Services) {
        services.add(engine::translation::Translations::new().text("en", "hello = Hello, { $guests } guests"));
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) -> engine::Result {
        canvas.text(greet(self.guests, cx)?, Vec2::ZERO);
        Ok(())
    }
}

#[cfg(feature = "translation")]
fn greet(guests: u32, cx: &Context) -> engine::Result<String> {
    Ok(cx.get_service::<engine::translation::Translations>()?.get("hello").arg("guests", guests).to_string())
}

#[cfg(not(feature = "translation"))]
fn greet(guests: u32, _: &Context) -> engine::Result<String> {
    Ok(format!("Hello, {guests} guests"))
}

fn main() -> engine::Result {
    Greeting { guests: 2 }.run()
}
