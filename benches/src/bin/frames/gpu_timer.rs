//! The GPU's own time for each frame, from timer queries. `PEERS_GPU_TIME` asks for it.

use engine::{
    glow::{self, HasContext},
    prelude::*,
};
use std::{collections::VecDeque, time::Duration};

/// A result is read this many frames later, so that the GPU never stands still, and the program gets no further ahead.
const FRAMES_IN_FLIGHT: usize = 3;

#[derive(Default)]
pub struct GpuTimer(VecDeque<glow::Query>);

impl GpuTimer {
    /// Starts a frame, and gives the time of an earlier one.
    pub fn start(&mut self, graphics: &Graphics) -> engine::Result<Option<Duration>> {
        let (oldest, mut time) = (self.0.len().ge(&FRAMES_IN_FLIGHT).then(|| self.0.pop_front()).flatten(), None);
        graphics.draw_overlay(|canvas| {
            // SAFETY: the context is current, and the queries are its own.
            canvas.with_gl(|gl| unsafe {
                time = oldest.map(|query| gl.get_query_parameter_u32(query, glow::QUERY_RESULT));
                let query = oldest.unwrap_or_else(|| gl.create_query().expect("the driver has timer queries"));
                gl.begin_query(glow::TIME_ELAPSED, query);
                self.0.push_back(query);
            });
        })?;
        Ok(time.map(|nanoseconds| Duration::from_nanos(nanoseconds.into())))
    }

    pub fn stop(&self, graphics: &Graphics) -> engine::Result {
        // SAFETY: the context is current.
        graphics.draw_overlay(|canvas| canvas.with_gl(|gl| unsafe { gl.end_query(glow::TIME_ELAPSED) }))
    }
}
