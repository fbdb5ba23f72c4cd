//! A game that prints the language that it starts in, and ends.

use engine::{kit::Preferences, prelude::*, translation::Translations};

#[game(id = "polyglot", size = (32, 32))]
struct Polyglot;

#[hooks]
impl Polyglot {
    fn configure(&mut self, services: &mut Services) {
        let languages = ["en", "de", "zh-Hans", "zh-Hant"].into_iter();
        services.add(languages.fold(Translations::new(), |texts, language| texts.text(language, "")));
        services.add(Preferences::new());
    }

    fn update(&self, texts: &Translations, cx: &Context) {
        println!("speaks {}", texts.language());
        cx.exit();
    }
}

fn main() -> engine::Result {
    Polyglot.run()
}
