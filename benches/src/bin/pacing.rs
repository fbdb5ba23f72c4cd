//! An empty game under the limiter at 60 Hz: how evenly its frames come, and what it costs.

use cpu_time::ProcessTime;
use engine::prelude::*;
use std::time::Instant;

const WARM_UP: usize = 60;
const FRAMES: usize = 1200;

#[game(vsync = false, frame_cap = 60)]
struct Pacing(Vec<(Instant, ProcessTime)>);

#[hooks]
impl Pacing {
    fn begin_frame(&mut self, cx: &Context) {
        self.0.push((Instant::now(), ProcessTime::now()));
        if self.0.len() <= WARM_UP + FRAMES {
            return;
        }
        let starts = &self.0[WARM_UP..];
        let is_on_time = |[a, b]: &&[(Instant, _); 2]| ((b.0 - a.0).as_secs_f64() - 1.0 / 60.0).abs() <= 0.001;
        let on_time = starts.array_windows().filter(is_on_time).count() as f64 / FRAMES as f64;
        let core = starts[0].1.elapsed().div_duration_f64(starts[0].0.elapsed());
        println!(r#"{{"on_time":{on_time:.4},"core":{core:.4}}}"#);
        cx.exit();
    }
}

fn main() -> engine::Result {
    Pacing(Vec::new()).run()
}
