//! Fingers, the mouse, keys and a gamepad on widgets that come and go, are disabled and are covered.

use super::*;
use engine::{
    input::{InputEvent, TouchId, TouchPhase},
    ui::{Role, Ui, WidgetInfo},
};

const NAMES: [&str; 11] =
    ["one", "two", "three", "toggle", "slider", "choice", "drop-down", "field", "area", "cell", "list"];
/// The first so many are buttons.
const BUTTONS: usize = 3;
const FINGERS: usize = 3;
const MOUSE: usize = FINGERS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Fate {
    #[default]
    Enabled,
    Disabled,
    /// The row round it is disabled.
    InDisabledRow,
    Gone,
}

#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    fates: [Fate; NAMES.len()],
    /// A modal, and whether it has a button.
    cover: Option<bool>,
}

#[game]
#[derive(Default)]
struct Arena {
    plan: Plan,
    /// Which widgets were pressed, changed or dropped on in this step.
    changed: [bool; NAMES.len()],
    is_on: bool,
    volume: f32,
    options: [usize; 2],
    texts: [String; 2],
}

#[hooks]
impl Arena {
    fn update(&mut self, ui: &Ui) {
        self.changed = Default::default();
        ui.panel("arena").columns(2).width(780.0).show(|ui| {
            for (slot, fate) in self.plan.fates.into_iter().enumerate() {
                let row = ui.column().key(slot).height(80.0).enabled(fate != Fate::InDisabledRow);
                if fate != Fate::Gone {
                    row.show(|ui| self.changed[slot] = self.declare(ui, NAMES[slot], fate != Fate::Disabled));
                }
            }
        });
        if let Some(has_button) = self.plan.cover {
            ui.modal("cover").show(|ui| {
                if has_button {
                    ui.button("Fine");
                }
            });
        }
    }
}

impl Arena {
    fn declare(&mut self, ui: &Ui, name: &str, is_enabled: bool) -> bool {
        let options = ["a", "b", "c"];
        match name {
            "toggle" => ui.toggle(name, &mut self.is_on).enabled(is_enabled).changed(),
            "slider" => ui.slider(name, &mut self.volume, 0.0..=1.0).enabled(is_enabled).changed(),
            "choice" => ui.choice(name, &mut self.options[0], &options).enabled(is_enabled).changed(),
            "drop-down" => ui.drop_down(name, &mut self.options[1], &options).enabled(is_enabled).changed(),
            "field" => ui.text_field(name, &mut self.texts[0]).enabled(is_enabled).changed(),
            "area" => ui.text_area(name, &mut self.texts[1]).rows(2).enabled(is_enabled).changed(),
            "cell" => ui.button(name).enabled(is_enabled).draggable(99).dropped().is_some(),
            "list" => {
                let mut is_dropped_on = false;
                ui.list(name).enabled(is_enabled).show_items(50, 30.0, |ui, row| {
                    is_dropped_on |= ui.item(("row", "")).draggable(row).dropped().is_some();
                });
                is_dropped_on
            }
            _ => ui.button(name).enabled(is_enabled).pressed(),
        }
    }
}

#[derive(Clone, Copy)]
struct Pointer {
    start: Vec2,
    position: Vec2,
    /// The button that it came down on, while that has stayed enabled and uncovered.
    button: Option<usize>,
}

/// The game, and what the rules say of it.
struct Model<'a> {
    test: TestGame<Arena>,
    random: &'a Random,
    /// As the player sees them.
    widgets: Vec<WidgetInfo>,
    pointers: [Option<Pointer>; FINGERS + 1],
    /// For each button, the presses that it has yet to report.
    owed: [u32; BUTTONS],
    press_count: u32,
}

impl Model<'_> {
    fn usable(&self, slot: usize) -> Option<&WidgetInfo> {
        self.widgets.iter().find(|widget| widget.key == NAMES[slot] && widget.enabled && widget.active)
    }

    /// It need not be usable: a drop-down's list or the keyboard may be open.
    fn uncovered(&self, slot: usize) -> Option<&WidgetInfo> {
        let has_modal = self.widgets.iter().any(|widget| widget.role == Role::Modal);
        self.widgets.iter().find(|widget| widget.key == NAMES[slot] && widget.enabled && !has_modal)
    }

    fn button_at(&self, point: Vec2) -> Option<usize> {
        let is_overlay =
            |widget: &&WidgetInfo| widget.active && matches!(&*widget.key, "options" | "on-screen keyboard");
        if self.widgets.iter().filter(is_overlay).any(|overlay| overlay.bounds.contains(point)) {
            return None;
        }
        (0..BUTTONS).find(|&slot| self.uncovered(slot).is_some_and(|widget| widget.bounds.contains(point)))
    }

    /// Mostly on a widget.
    fn some_point(&self) -> Vec2 {
        let targets = Vec::from_iter(self.widgets.iter().filter(|it| it.focusable).map(|it| it.bounds));
        let area = self.random.pick(&targets).filter(|_| self.random.chance(0.9));
        let area = area.copied().unwrap_or(Rect::new(0.0, 0.0, 800.0, 600.0));
        area.top_left() + area.size() * vec2(self.random.range(0.0..1.0), self.random.range(0.0..1.0))
    }

    fn work_pointer(&mut self, number: usize) {
        let is_down = self.pointers[number].is_some();
        if is_down && self.random.chance(0.6) {
            return self.lift(number);
        }
        let position = self.some_point();
        let button = self.button_at(position).filter(|&button| self.usable(button).is_some());
        self.pointers[number].get_or_insert(Pointer { start: position, position, button }).position = position;
        match number {
            MOUSE => self.test.move_mouse(position).press(MouseButton::Left),
            finger => self.test.touch(finger as u32, position),
        };
    }

    fn lift(&mut self, number: usize) {
        let Some(pointer) = self.pointers[number].take() else { return };
        let is_cancelled = number != MOUSE && self.random.chance(0.1);
        if is_cancelled {
            self.test.input(InputEvent::Touch(TouchId(number as u32), TouchPhase::Cancelled, pointer.position));
        }
        match number {
            MOUSE => self.test.release(MouseButton::Left),
            finger => self.test.lift(finger as u32),
        };
        if let Some(button) = pointer.button
            && !is_cancelled
            && self.button_at(pointer.position) == Some(button)
        {
            self.owed[button] += 1;
        }
    }

    fn play(&mut self) {
        use engine::input::GamepadButton as Pad;
        let random = self.random;
        match random.range(0..12) {
            0..=3 => {
                for finger in (0..FINGERS).filter(|_| random.chance(0.5)) {
                    self.work_pointer(finger);
                }
            }
            4 | 5 => self.work_pointer(MOUSE),
            6 => {
                match random.chance(0.5) {
                    true => self.test.tap(Key::Enter),
                    false => self.test.tap(Pad::South),
                };
                if let Some(button) = (0..BUTTONS).find(|&slot| self.usable(slot).is_some_and(|it| it.focused)) {
                    self.owed[button] += 1;
                }
            }
            7 => {
                let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Tab, Key::Escape, Key::Backspace];
                let key = *random.pick(&keys).unwrap();
                self.test.press(key);
                if random.chance(0.8) {
                    self.test.release(key);
                }
            }
            8 => {
                _ = self
                    .test
                    .tap(*random.pick(&[Pad::Up, Pad::Down, Pad::Left, Pad::Right, Pad::East, Pad::West]).unwrap())
            }
            9 => _ = self.test.type_text("a").input(InputEvent::Composition(["", "に"][random.range(0..2)].into())),
            10 => _ = self.test.scroll(random.range(-2.0..2.0)),
            _ => {}
        }
    }

    fn change_plan(&self, plan: &mut Plan) {
        use Fate::*;
        if self.random.chance(0.25) {
            let fate = self.random.pick(&[Enabled, Enabled, Enabled, Enabled, Disabled, InDisabledRow, Gone]);
            plan.fates[self.random.range(0..NAMES.len())] = *fate.unwrap();
        }
        if self.random.chance(if plan.cover.is_some() { 0.3 } else { 0.03 }) {
            plan.cover = plan.cover.is_none().then(|| self.random.chance(0.5));
        }
    }

    fn step(&mut self) {
        let seen = self.test.game().plan;
        let mut plan = seen;
        self.change_plan(&mut plan);
        self.test.game_mut().plan = plan;
        self.play();
        self.widgets = self.test.step().widgets();
        let changed = self.test.game().changed;
        for (slot, name) in NAMES.into_iter().enumerate().filter(|&(slot, _)| changed[slot]) {
            assert_eq!((seen.fates[slot], seen.cover), (Fate::Enabled, None), "{name} changed");
            assert_ne!(plan.fates[slot], Fate::InDisabledRow, "{name} changed");
        }
        for button in 0..BUTTONS {
            let is_due = self.owed[button] > 0 && plan.fates[button] == Fate::Enabled;
            assert_eq!(changed[button], is_due, "whether {} was pressed", NAMES[button]);
            self.press_count += u32::from(is_due);
            self.owed[button] -= u32::from(is_due);
            if self.uncovered(button).is_none() {
                self.owed[button] = 0;
            }
        }
        self.pointers = self.pointers.map(|pointer| {
            let pointer = pointer?;
            let button = pointer.button.filter(|&held| self.button_at(pointer.start) == Some(held));
            Some(Pointer { button, ..pointer })
        });
        self.check_focus(plan);
    }

    fn check_focus(&self, plan: Plan) {
        let is_usable = |widget: &WidgetInfo| widget.enabled && widget.active;
        let focused = self.widgets.iter().find(|widget| widget.focused);
        match focused {
            Some(widget) => assert!(is_usable(widget), "{widget:?} has the focus"),
            None => assert_eq!(self.widgets.iter().find(|widget| widget.focusable && is_usable(widget)), None),
        }
        let ui = self.test.service::<Ui>();
        if ui.is_typing() {
            let has_keyboard = self.widgets.iter().any(|widget| widget.key == "on-screen keyboard");
            let is_in_field = focused.is_some_and(|widget| matches!(widget.role, Role::TextField | Role::TextArea));
            assert!(has_keyboard || is_in_field, "typing, while {focused:?} has the focus");
        }
        if plan.cover.is_some() {
            assert_eq!((ui.is_typing(), ui.dragged()), (false, None), "under a modal");
            assert_eq!(self.widgets.iter().find(|widget| widget.active && widget.role == Role::Item), None);
        }
    }
}

#[test]
fn only_usable_widgets_change_each_tap_presses_once_and_the_focus_is_somewhere_sensible() {
    let press_count = std::cell::Cell::new(0);
    for_seeds(20, |random| {
        let mut test = setup(Arena::default()).options(Options::new().size((800, 600))).without_drawing().start();
        test.service::<Ui>().set_right_to_left(Some(random.chance(0.3)));
        let widgets = test.step().widgets();
        let mut model = Model { test, random, widgets, pointers: [None; _], owed: [0; _], press_count: 0 };
        for _ in 0..300 {
            model.step();
        }
        press_count.set(press_count.get() + model.press_count);
        assert_eq!(notes(), "");
    });
    assert!(press_count.get() > 100, "{}", press_count.get());
}
