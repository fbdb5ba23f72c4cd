//! Holding the pointer, and its shape.

use crate::platform::{CursorGrab, CursorIcon};
use winit::{
    dpi::PhysicalPosition,
    event::WindowEvent,
    window::{self, CursorGrabMode, Window},
};

#[derive(Default)]
pub(super) struct Pointer {
    /// macOS cannot confine the pointer, so there it is put back when it leaves.
    is_confined_by_hand: bool,
    position: PhysicalPosition<f64>,
}

impl Pointer {
    pub fn grab(&mut self, window: &Window, grab: CursorGrab) {
        let is_held = modes(grab).iter().any(|&mode| window.set_cursor_grab(mode).is_ok());
        self.is_confined_by_hand = !is_held && grab == CursorGrab::Confined;
        if !is_held {
            log::debug!("the system does not hold the pointer now");
            let _ = window.set_cursor_grab(CursorGrabMode::None);
        }
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.position = *position,
            WindowEvent::CursorLeft { .. } if self.is_confined_by_hand && window.has_focus() => {
                let inside = |at: f64, side: u32| at.min(f64::from(side) - 2.0).max(1.0);
                let (size, at) = (window.inner_size(), self.position);
                let _ = window
                    .set_cursor_position(PhysicalPosition::new(inside(at.x, size.width), inside(at.y, size.height)));
            }
            _ => {}
        }
    }
}

/// What to ask the system for, best first. X11 cannot lock, and confining will do there. Locking never stands in for
/// confining, since it freezes the pointer.
fn modes(grab: CursorGrab) -> &'static [CursorGrabMode] {
    match grab {
        CursorGrab::Free => &[CursorGrabMode::None],
        CursorGrab::Confined => &[CursorGrabMode::Confined],
        CursorGrab::Locked => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
    }
}

pub(super) fn icon(icon: CursorIcon) -> window::CursorIcon {
    use window::CursorIcon as Winit;
    match icon {
        CursorIcon::Arrow => Winit::Default,
        CursorIcon::Hand => Winit::Pointer,
        CursorIcon::Text => Winit::Text,
        CursorIcon::Crosshair => Winit::Crosshair,
        CursorIcon::Move => Winit::Move,
        CursorIcon::Grab => Winit::Grab,
        CursorIcon::Grabbing => Winit::Grabbing,
        CursorIcon::Wait => Winit::Wait,
        CursorIcon::NotAllowed => Winit::NotAllowed,
        CursorIcon::ResizeHorizontal => Winit::EwResize,
        CursorIcon::ResizeVertical => Winit::NsResize,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_pointer_is_never_frozen_and_a_locked_one_is_held_on_every_system() {
        let (macos, x11) = (CursorGrabMode::Locked, CursorGrabMode::Confined);
        assert!(!modes(CursorGrab::Confined).contains(&macos));
        assert_eq!(modes(CursorGrab::Locked), [macos, x11]);
    }
}
