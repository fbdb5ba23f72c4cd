//! Where each control lies, and the room that they take from the picture. All is in the window's units.

use crate::collision::Circle;
use engine::{
    input::{GamepadButton, Stick},
    plugin::platform::Margins,
};
use glam::{Vec2, vec2};

/// The sizes are for a window whose shorter side has this many units, as a phone's has.
const PHONE_SIDE: f32 = 380.0;
const MARGIN: f32 = 22.0;
const STICK_RADIUS: f32 = 58.0;
const BUTTON_RADIUS: f32 = 35.0;
const MENU_RADIUS: f32 = 22.0;
/// Beside the picture, every unit of width is taken from it.
const NARROW_MARGIN: f32 = 10.0;
const NARROW_STICK_RADIUS: f32 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Stick(Stick),
    Button(GamepadButton),
    MenuButton(GamepadButton),
}

pub(super) struct Layout {
    /// In the order of the controls.
    pub areas: Vec<Circle>,
    pub margins: Margins,
}

/// A control among the others of its kind.
struct Slot {
    kind: Kind,
    rank: usize,
    count: usize,
    has_right_stick: bool,
}

impl Layout {
    /// With `makes_room`, a wide window has them in columns beside the picture, and a tall one above and below it.
    pub fn new(kinds: &[Kind], window: Vec2, makes_room: bool) -> Self {
        let unit = (window.min_element() / PHONE_SIDE).clamp(0.5, 1.4);
        let is_wide = window.x > window.y;
        let mut layout = Self { areas: Vec::new(), margins: Margins::default() };
        for (place, &kind) in kinds.iter().enumerate() {
            let is_alike = |other: &&Kind| std::mem::discriminant(*other) == std::mem::discriminant(&kind);
            let slot = Slot {
                kind,
                rank: kinds[..place].iter().filter(is_alike).count(),
                count: kinds.iter().filter(is_alike).count(),
                has_right_stick: kinds.contains(&Kind::Stick(Stick::Right)),
            };
            let (anchor, offset, radius) =
                if makes_room && is_wide { slot.in_a_column(window.y / unit) } else { slot.in_a_corner() };
            layout.areas.push(Circle::new(anchor * window + offset * unit, radius * unit));
            if makes_room {
                let axis = usize::from(!is_wide);
                let Margins { top_left, bottom_right } = &mut layout.margins;
                let margin = if anchor[axis] == 0.0 { &mut top_left[axis] } else { &mut bottom_right[axis] };
                *margin = margin.max((offset[axis].abs() + radius + NARROW_MARGIN) * unit);
            }
        }
        layout
    }
}

impl Slot {
    /// The point of the window that it keeps to, from 0 to 1, its way from there, and its radius.
    fn in_a_corner(&self) -> (Vec2, Vec2, f32) {
        let corner = |radius| Vec2::splat(MARGIN + radius);
        match self.kind {
            Kind::Stick(Stick::Left) => (Vec2::Y, corner(STICK_RADIUS) * vec2(1.0, -1.0), STICK_RADIUS),
            Kind::Stick(Stick::Right) => (Vec2::ONE, -corner(STICK_RADIUS), STICK_RADIUS),
            Kind::Button(_) => {
                let column = (self.rank % 2) as f32;
                let row = (self.rank / 2) as f32 + if self.has_right_stick { 1.7 } else { 0.0 };
                let steps = vec2(column, row + 0.35 * (1.0 - column));
                (Vec2::ONE, -corner(BUTTON_RADIUS) - steps * BUTTON_RADIUS * 2.4, BUTTON_RADIUS)
            }
            Kind::MenuButton(_) => {
                let across = (self.rank as f32 - (self.count - 1) as f32 / 2.0) * MENU_RADIUS * 2.8;
                (Vec2::X / 2.0, vec2(across, MENU_RADIUS + MARGIN / 2.0), MENU_RADIUS)
            }
        }
    }

    /// The same, at the side of a window of this height.
    fn in_a_column(&self, height: f32) -> (Vec2, Vec2, f32) {
        let stick = vec2(NARROW_MARGIN, 2.0 * MARGIN) + NARROW_STICK_RADIUS;
        let stick_top = stick.y + NARROW_STICK_RADIUS + NARROW_MARGIN;
        // From a corner, along the edge, and then in a second column.
        let stacked = |radius: f32, start: f32, end: f32| {
            let pitch = 2.0 * radius + NARROW_MARGIN;
            let in_a_column = (((end - start) / pitch) as usize).max(1);
            let steps = vec2((self.rank / in_a_column) as f32, (self.rank % in_a_column) as f32);
            vec2(NARROW_MARGIN, start) + radius + steps * pitch
        };
        match self.kind {
            Kind::Stick(Stick::Left) => (Vec2::Y, stick * vec2(1.0, -1.0), NARROW_STICK_RADIUS),
            Kind::Stick(Stick::Right) => (Vec2::ONE, -stick, NARROW_STICK_RADIUS),
            Kind::Button(_) => {
                let start = if self.has_right_stick { stick_top } else { 2.0 * MARGIN };
                (Vec2::ONE, -stacked(BUTTON_RADIUS, start, height), BUTTON_RADIUS)
            }
            Kind::MenuButton(_) => (Vec2::ZERO, stacked(MENU_RADIUS, NARROW_MARGIN, height - stick_top), MENU_RADIUS),
        }
    }
}
