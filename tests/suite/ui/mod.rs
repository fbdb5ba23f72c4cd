//! The game UI, as a player works it.

mod controls;
mod devices;
mod editing;
mod fading;
mod focus;
mod layout;
mod letting_go;
mod lists;
mod loading;
mod menus;
mod mirroring;
mod painting;
mod passwords;
mod pointers;
mod scenes;
mod spans;
mod state;
mod text_areas;
mod themes;
mod turning;

use crate::support::*;
pub use engine::{bindings::Direction, input::InputEvent, ui::*};

#[stored]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub presses: Vec<String>,
    pub is_on: bool,
    pub is_open: bool,
    pub volume: f32,
    pub chosen: usize,
    pub picked: usize,
    pub page: usize,
    pub name: String,
    pub bag: Vec<u8>,
}

impl Values {
    pub fn button(&mut self, ui: &Ui, text: &str) {
        if ui.button(text).pressed() {
            self.presses.push(text.into());
        }
    }
}

pub type Declare = fn(&mut Values, &Ui);

/// A game whose `update` is a function.
#[game]
pub struct Screen {
    pub values: Values,
    #[transient]
    pub declare: Declare,
}

#[hooks]
impl Screen {
    fn update(&mut self, ui: &Ui) {
        (self.declare)(&mut self.values, ui);
    }
}

pub type Test = TestGame<Screen>;

pub fn prepare(declare: Declare) -> engine::testing::TestSetup<Screen> {
    let values = Values { bag: vec![1, 2, 0, 0], ..Values::default() };
    setup(Screen { values, declare }).options(Options::new().size((800, 600)))
}

/// With no OpenGL, after its first step.
pub fn screen(declare: Declare) -> Test {
    let mut test = prepare(declare).without_drawing().start();
    test.step();
    test
}

/// With OpenGL, after two steps.
pub fn drawn(declare: Declare) -> Test {
    let mut test = prepare(declare).start();
    test.steps(2);
    test
}

#[track_caller]
pub fn point_of(test: &TestGame<impl Game>, name: &str) -> Vec2 {
    test.widget(name).click_point.unwrap()
}

/// It takes one step.
pub fn chord<G: Game>(test: &mut TestGame<G>, modifier: Key, key: Key) -> &mut TestGame<G> {
    test.press(modifier).tap(key).release(modifier).step()
}

pub fn values(test: &Test) -> Values {
    test.game().values.clone()
}

#[track_caller]
pub fn focus(test: &TestGame<impl Game>) -> String {
    test.focused_widget()
        .map_or("nothing".into(), |widget| if widget.text.is_empty() { widget.key } else { widget.text })
}

/// One step for each.
pub fn tap_each<G: Game, C: Into<engine::bindings::Control> + Copy>(test: &mut TestGame<G>, controls: &[C]) {
    controls.iter().for_each(|&control| _ = test.tap(control).step());
}

/// One of every widget that takes input.
pub fn everything(values: &mut Values, ui: &Ui) {
    ui.panel("all").centered().show(|ui| {
        ui.tabs("pages", &mut values.page, &["One", "Two", "Three"]);
        values.button(ui, "Go");
        ui.toggle("Hints", &mut values.is_on).tooltip("Shows the way");
        ui.slider("Volume", &mut values.volume, 0.0..=1.0);
        ui.choice("Speed", &mut values.chosen, &["Slow", "Brisk", "Fast"]);
        ui.drop_down("Land", &mut values.picked, &["Moor", "Fen", "Fell"]);
        ui.text_field("Name", &mut values.name);
        ui.grid(4).show(|ui| {
            for place in 0..values.bag.len() {
                let cell = ui.button((format_args!("cell {place}"), values.bag[place]));
                if let Some(from) = if values.bag[place] > 0 { cell.draggable(place) } else { cell }.dropped() {
                    values.bag.swap(from, place);
                }
            }
        });
        ui.list("rows")
            .height(100.0)
            .show_items(500, 38.0, |ui, row| values.is_open |= ui.item(("row", row)).pressed());
    });
    if values.is_open {
        let modal = ui.modal("sure").show(|ui| ["Yes", "No"].into_iter().for_each(|text| values.button(ui, text)));
        values.is_open = !modal.dismissed();
    }
}
