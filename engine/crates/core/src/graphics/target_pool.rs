//! The GPU memory behind render targets, which passes from a dropped target to the next one like it.

use super::gl::{Device, Framebuffer, FramebufferSpec};
use crate::Result;
use glam::UVec2;
use std::{cell::RefCell, rc::Rc};

pub(super) struct TargetState {
    pub size: TargetSize,
    pub depth: bool,
    pub samples: u32,
    pub float: bool,
    pub lease: Option<Lease>,
}

#[derive(Clone, Copy)]
pub(super) enum TargetSize {
    Fixed(UVec2),
    Window { resolution: f32 },
}

/// A framebuffer that no target holds, and the frames that it has waited.
type Idle = (Rc<Framebuffer>, u32);

#[derive(Clone, Default)]
pub(super) struct TargetPool(Rc<RefCell<Vec<Idle>>>);

pub(super) struct Lease {
    pub framebuffer: Rc<Framebuffer>,
    pool: TargetPool,
}

impl TargetPool {
    const FRAMES_KEPT: u32 = 3;

    pub fn lease(&self, device: &Device, spec: FramebufferSpec) -> Result<Lease> {
        let lease = self.lease_any(device, spec, |_| true)?;
        device.wipe(&lease.framebuffer)?;
        Ok(lease)
    }

    /// One whose texture nothing else holds. It is not wiped.
    pub fn lease_unread(&self, device: &Device, spec: FramebufferSpec) -> Result<Lease> {
        self.lease_any(device, spec, |framebuffer| Rc::strong_count(framebuffer.texture()) == 1)
    }

    fn lease_any(&self, device: &Device, spec: FramebufferSpec, is_free: fn(&Framebuffer) -> bool) -> Result<Lease> {
        let mut idle = self.0.borrow_mut();
        let found = idle.iter().position(|(framebuffer, _)| framebuffer.spec() == spec && is_free(framebuffer));
        let framebuffer = match found {
            Some(index) => idle.swap_remove(index).0,
            None => Rc::new(device.create_framebuffer(spec)?),
        };
        Ok(Lease { framebuffer, pool: self.clone() })
    }

    pub fn end_frame(&self) {
        self.0.borrow_mut().retain_mut(|(_, waited)| {
            *waited += 1;
            *waited <= Self::FRAMES_KEPT
        });
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.0.borrow_mut().push((self.framebuffer.clone(), 0));
    }
}
