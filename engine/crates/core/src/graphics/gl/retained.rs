//! A copy of some instances on the GPU, which is brought up to date when it is drawn.

use super::{
    Device, Instance,
    instances::{InstanceBuffer, start_at},
};
use crate::Result;
use bytemuck::cast_slice;
use glow::{ARRAY_BUFFER, HasContext};
use std::iter::once;

/// Uploading this many unchanged instances costs about what another call does.
const LONGEST_GAP: u32 = 16;
/// For the changes of one frame. On Metal, each upload to a buffer in use copies all of that.
const MOST_UPLOADS: usize = 3;

/// It serves one type of instance. A clone starts empty.
#[derive(Default)]
pub struct RetainedBuffer {
    /// With its capacity.
    on_gpu: Option<(InstanceBuffer, usize)>,
    /// The first so many are there, as they are now unless they are among the changed ones.
    uploaded: usize,
    changed: Vec<u32>,
}

impl Clone for RetainedBuffer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl RetainedBuffer {
    #[inline]
    pub(crate) fn note_changed(&mut self, index: usize) {
        if index < self.uploaded {
            self.changed.push(index as u32);
            if self.changed.len() > self.uploaded / 8 {
                self.forget_from(0);
            }
        }
    }

    /// Has the items from this one on uploaded again.
    pub fn forget_from(&mut self, first: usize) {
        self.uploaded = self.uploaded.min(first);
        self.changed.retain(|&index| (index as usize) < first);
    }

    /// Draws those from `first` on, with the program and state that are set.
    pub(in crate::graphics) fn draw<T: Instance>(&mut self, device: &Device, instances: &[T], first: usize) -> Result {
        let (buffer, mut capacity) = match self.on_gpu.take().filter(|(buffer, _)| buffer.is_on(device)) {
            Some(kept) => kept,
            None => (InstanceBuffer::new::<T>(device, None)?, 0),
        };
        let (gl, count, mut sent) = (device.gl()?, instances.len(), 0);
        if !(count..=count * 4).contains(&capacity) {
            capacity = count + count / 2;
            self.forget_from(0);
        }
        self.forget_from(count);
        self.changed.sort_unstable();
        let longest_gap = longest_gap_to_bridge(&self.changed);
        let changed = self.changed.chunk_by(|one, next| next - one <= longest_gap);
        let changed = changed.map(|near| near[0] as usize..near[near.len() - 1] as usize + 1);
        buffer.bind(device)?;
        // SAFETY: see the module. The buffer has room for all the instances, and holds each that is drawn.
        unsafe {
            // New storage means not waiting for a draw call in flight.
            if self.uploaded == 0 {
                gl.buffer_data_size(ARRAY_BUFFER, (capacity * size_of::<T>()) as i32, glow::DYNAMIC_DRAW);
            }
            for range in changed.chain(once(self.uploaded..count)).filter(|range| !range.is_empty()) {
                sent += range.len();
                device.count_upload();
                gl.buffer_sub_data_u8_slice(
                    ARRAY_BUFFER,
                    (range.start * size_of::<T>()) as i32,
                    cast_slice(&instances[range]),
                );
            }
            start_at::<T>(device, first)?;
            gl.draw_elements_instanced(glow::TRIANGLES, 6, glow::UNSIGNED_SHORT, 0, (count - first) as i32);
        }
        device.count_draw(count - first, sent);
        self.changed.clear();
        (self.on_gpu, self.uploaded) = (Some((buffer, capacity)), count);
        Ok(())
    }
}

/// Only the widest gaps between sorted indices part one upload from the next.
fn longest_gap_to_bridge(changed: &[u32]) -> u32 {
    let mut widest = [LONGEST_GAP; MOST_UPLOADS];
    for &[one, next] in changed.array_windows() {
        let mut gap = next - one;
        for kept in &mut widest {
            (*kept, gap) = (gap.max(*kept), gap.min(*kept));
        }
    }
    widest[MOST_UPLOADS - 1]
}

opaque_debug!(RetainedBuffer);
