//! Copies of the targets that a game paints once and keeps, for when a browser takes the context away.

use super::{
    Canvas, RenderTarget, Texture,
    gl::{Device, Surface},
    texture::TextureState,
    upload::drawn_framebuffer,
};
use crate::Result;
use glam::UVec2;
use std::rc::{Rc, Weak};

/// Reading waits for the GPU, so a target is copied only once it has been left alone for this many frames.
const QUIET_FRAMES: u32 = 10;

#[derive(Default)]
pub(super) struct Backups(Vec<Backup>);

struct Backup {
    target: Weak<TextureState>,
    quiet_frames: u32,
    picture: Option<(UVec2, Vec<[u8; 4]>)>,
}

impl Backup {
    fn target(&self) -> Option<RenderTarget> {
        self.target.upgrade().map(|state| RenderTarget(Texture(state)))
    }
}

impl Backups {
    pub fn note_painted(&mut self, target: &Texture) {
        let target = Rc::downgrade(&target.0);
        match self.0.iter_mut().find(|backup| backup.target.ptr_eq(&target)) {
            Some(backup) => backup.quiet_frames = 0,
            None => self.0.push(Backup { target, quiet_frames: 0, picture: None }),
        }
    }

    pub fn end_frame(&mut self, device: &Device) -> Result {
        self.0.retain(|backup| backup.target.strong_count() > 0);
        for backup in &mut self.0 {
            backup.quiet_frames = backup.quiet_frames.saturating_add(1);
            let due = backup.target().filter(|_| backup.quiet_frames == QUIET_FRAMES);
            if let Some(surface) = due.and_then(|target| drawn_framebuffer(&target, device)).map(Surface::Framebuffer) {
                backup.picture = Some((surface.size(), device.read(&surface)?));
            }
        }
        Ok(())
    }

    pub fn restore(&self, device: &Device, canvas: &mut Canvas) -> Result {
        for (target, (size, pixels)) in self.0.iter().filter_map(|backup| backup.target().zip(backup.picture.as_ref()))
        {
            if let (Surface::Framebuffer(framebuffer), _) = canvas.surface_of(&target)?
                && framebuffer.spec().size == *size
            {
                device.write_texture(framebuffer.texture(), UVec2::ZERO, *size, pixels)?;
            }
        }
        Ok(())
    }
}
