use cpu_time::ProcessTime;
use std::time::{Duration, Instant};

/// What is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Nothing.
    Empty,
    /// One texture.
    Sprites,
    /// Four textures in turn.
    Mixed,
    /// Circles, lines and rectangles in turn.
    Shapes,
    /// Lines of text that change every frame.
    Text,
}

const SCENES: &[(&str, Scene)] = &[
    ("empty", Scene::Empty),
    ("sprites", Scene::Sprites),
    ("mixed", Scene::Mixed),
    ("shapes", Scene::Shapes),
    ("text", Scene::Text),
];

/// One timed run: `PROGRAM SCENE COUNT FRAMES`.
pub struct Run {
    /// What is drawn.
    pub scene: Scene,
    /// How many items.
    pub count: usize,
    /// The frame under way, from 1.
    pub frame: u64,
    name: &'static str,
    timed_frames: u64,
    start: (Instant, ProcessTime),
}

impl Run {
    /// From the command line.
    pub fn from_arguments() -> engine::Result<Self> {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let parse = || {
            let [scene, count, frames] = &arguments[..] else { return None };
            let &(name, scene) = SCENES.iter().find(|(name, _)| name == scene)?;
            let timed_frames = frames.parse().ok().filter(|&frames| frames > 0)?;
            Some(Self {
                scene,
                count: count.parse().ok()?,
                frame: 0,
                name,
                timed_frames,
                start: (Instant::now(), ProcessTime::now()),
            })
        };
        let names: Vec<_> = SCENES.iter().map(|(name, _)| *name).collect();
        parse().ok_or_else(|| engine::Error::msg(format!("usage: scenes {} COUNT FRAMES", names.join("|"))))
    }

    /// Call it at the start of each frame. False, with the result printed, once the last one has been presented.
    pub fn next_frame(&mut self) -> bool {
        let warm_up = self.timed_frames.min(20);
        if self.frame == warm_up {
            self.start = (Instant::now(), ProcessTime::now());
        }
        self.frame += 1;
        if self.frame <= warm_up + self.timed_frames {
            return true;
        }
        let [wall, cpu] = [self.start.0.elapsed(), self.start.1.elapsed()]
            .map(|time| time.as_secs_f64() * 1000.0 / self.timed_frames as f64);
        println!(
            r#"{{"engine":"engine","scene":"{}","count":{},"frames":{},"ms_per_frame":{wall:.4},"cpu_ms_per_frame":{cpu:.4}}}"#,
            self.name, self.count, self.timed_frames
        );
        if std::env::var_os("PEERS_HOLD").is_some() {
            std::thread::sleep(Duration::from_secs(1));
        }
        false
    }
}
