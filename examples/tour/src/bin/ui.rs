//! A camp screen with every kind of widget, in both themes. Use the mouse, a finger, the keys or a gamepad.

use engine::{prelude::*, ui::*};

const PAGES: [&str; 4] = ["Bag", "Options", "Controls", "Ranking"];
const THINGS: [(&str, u32); 6] = [
    ("Ember stone", 0xff7a4d),
    ("Frost shard", 0x7fd8ff),
    ("Moss charm", 0x7ddc6e),
    ("Dusk pearl", 0xc79bff),
    ("Sun drop", 0xffd95c),
    ("Rose quartz", 0xff8fb8),
];

#[derive(Actions, Clone, Copy, PartialEq)]
enum Action {
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
    #[bind(Key::Space, GamepadButton::South)]
    Jump,
    #[bind(Key::E, GamepadButton::West)]
    Talk,
    #[bind(Key::E, GamepadButton::North)]
    OpenMap,
}

#[game(size = (960, 600))]
#[derive(Default)]
struct Camp {
    page: usize,
    bag: [Option<usize>; 15],
    name: String,
    volume: u8,
    difficulty: usize,
    theme: usize,
    has_hints: bool,
    is_leaving: bool,
    spoken: f32,
    gem: Option<Texture>,
}

#[hooks]
impl Camp {
    fn initialize(&mut self, window: &mut Window) -> engine::Result {
        (self.volume, self.has_hints, self.spoken) = (70, true, 60.0);
        [0, 1, 2, 5, 6, 8].into_iter().enumerate().for_each(|(thing, place)| self.bag[place] = Some(thing));
        let gem = Image::from_fn([9, 9], |x, y| match x.abs_diff(4) + y.abs_diff(4) {
            5.. => Color::TRANSPARENT,
            edge => Color::BLACK.lerp(Color::WHITE, if edge == 4 { 0.5 } else { 1.15 - (x + y) as f32 / 22.0 }),
        })?;
        self.gem.insert(Texture::new(gem)).set_filter(Filter::Nearest);
        window.set_clear_color(Color::hex(0x232c4a));
        Ok(())
    }

    fn update(&mut self, ui: &Ui, bindings: &mut Bindings<Action>, time: &GameTime, cx: &Context) {
        // A unit of the pixel theme is a large pixel.
        let unit = [1.0, 0.38][self.theme];
        ui.panel("camp").centered().size(vec2(660.0, 540.0) * unit).show(|ui| {
            ui.row().show(|ui| {
                ui.heading("Night camp").grow(1.0);
                ui.progress_bar(("health", ""), 0.72).accent(Color::hex(0xf0607a)).tooltip("Health: 72 of 100");
            });
            ui.tabs("pages", &mut self.page, &PAGES);
            ui.column().grow(1.0).show(|ui| match self.page {
                0 => self.show_bag(ui, unit, time),
                1 => self.show_options(ui),
                2 => _ = ui.controls("controls", bindings).grow(1.0),
                _ => show_ranking(ui, unit),
            });
            ui.row().show(|ui| {
                ui.prompt(bindings, Action::Jump, "Choose").grow(1.0);
                let button = ui.button("Break camp").class("primary");
                self.is_leaving |=
                    button.rotation(button.highlight() * (time.total_seconds() * 9.0).sin() * 0.04).pressed();
            });
        });
        if self.is_leaving {
            let modal = ui.modal("leave").show(|ui| {
                ui.label("Put out the fire and move on?");
                ui.row().justify(Alignment::End).show(|ui| {
                    self.is_leaving &= !ui.button("Stay").pressed();
                    if ui.button("Leave").class("danger").pressed() {
                        cx.exit();
                    }
                });
            });
            self.is_leaving &= !modal.dismissed();
        }
    }
}

impl Camp {
    fn show_bag(&mut self, ui: &Ui, unit: f32, time: &GameTime) {
        ui.grid(5).show(|ui| {
            for place in 0..self.bag.len() {
                let thing = self.bag[place].map(|thing| THINGS[thing]);
                let cell = ui.button((place, thing.map_or("", |thing| thing.0))).class("cell").height(66.0 * unit);
                if let Some(((name, color), gem)) = thing.zip(self.gem.as_ref()) {
                    let side = [45.0, 18.0][self.theme];
                    cell.draggable(place)
                        .tooltip(name)
                        .show(|ui| _ = ui.image(gem).width(side).color(Color::hex(color)));
                }
                if let Some(from) = cell.dropped() {
                    self.bag.swap(from, place);
                }
            }
        });
        self.spoken += 40.0 * time.delta_seconds();
        ui.markup("[accent]{name}:[/] Drag the stones where you like. [wave][rainbow]They hum[/][/] when the [shake][danger]wolves[/][/] are near.")
            .fill("name", if self.name.is_empty() { "Wren" } else { &self.name })
            .reveal(self.spoken)
            .margin(8.0 * unit);
    }

    fn show_options(&mut self, ui: &Ui) {
        ui.text_field("Name", &mut self.name).hint("Wren").max_length(16);
        ui.slider("Volume", &mut self.volume, 0..=100).value_text(format_args!("{}%", self.volume));
        ui.toggle("Show hints", &mut self.has_hints);
        ui.drop_down("Difficulty", &mut self.difficulty, &["Story", "Ranger", "Winter"]);
        if ui.choice("Theme", &mut self.theme, &["Standard", "Pixel"]).changed() {
            ui.set_theme(&[Theme::standard, Theme::pixel][self.theme]());
        }
    }
}

fn show_ranking(ui: &Ui, unit: f32) {
    ui.list("ranking").grow(1.0).show_items(100_000, 38.0 * unit, |ui, place| {
        ui.item("row").selected(place == 2).show(|ui| {
            ui.label(format_args!("{}. Traveller {}", place + 1, place * 7919 % 9973)).grow(1.0);
            ui.label(format_args!("{} leagues", 200_000 - place * 2)).class("muted");
        });
    });
}

fn main() -> engine::Result {
    Camp::default().run()
}
