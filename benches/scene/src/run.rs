use crate::{
    Body, HEIGHT, WIDTH,
    layout::{glow, horde, rpg},
};
use cpu_time::ProcessTime;
use std::time::{Duration, Instant};

/// What is timed.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Sprites that are turned, scaled, tinted and filtered.
    Turned,
    /// A sprite, a shape and a number in turn.
    Interleaved,
    /// 256 textures in turn.
    Textures,
    /// A square map under a moving camera.
    Tiles,
    /// A fountain.
    Particles,
    /// Actors of four types, sorted by y.
    Sorted,
    /// The same in the order that they were made.
    Unsorted,
    /// Sprites from eight large sheets, each with a label.
    Sheets,
    /// Sprites that are blended and added in turn, under 200 clips.
    Glow,
    /// A field of sprites, of which a hundredth change, under a moving camera.
    Still,
    /// Tiles, sorted and animated actors, particles, numbers and a HUD.
    Rpg,
    /// Sorted, animated and flashing enemies, turned bullets, and numbers that pop.
    Horde,
    /// Cards that are each masked and faded as one picture.
    Cards,
    /// Strips that narrow and fade behind each item.
    Trails,
    /// `Sorted`, by a draw order that each sets in every step.
    Reordered,
    /// `Sprites`, with a component for each.
    Components,
    /// The same, with a hundredth of them replaced in each frame.
    Churn,
    /// Four types of component, with no window.
    Updates,
    /// The same as trait objects.
    Boxed,
    /// The same as a `Vec` for each type.
    Plain,
}

/// One run of `PROGRAM SCENE COUNT FRAMES`.
pub struct Run {
    /// What is timed.
    pub scene: Scene,
    /// How many items.
    pub count: usize,
    /// The items that move.
    pub bodies: Vec<Body>,
    /// How far right and down they go.
    pub limit: [f32; 2],
    /// The frame under way, from 1.
    pub frame: u32,
    /// The GPU's own time for each frame so far, in a program that asks for it.
    pub gpu_times: Vec<Duration>,
    timed_frames: u32,
    start: (Instant, ProcessTime),
}

impl Run {
    /// From the command line. It exits unless that names one of `scenes`.
    pub fn from_arguments(scenes: &[Scene]) -> Self {
        Self::parse(scenes).unwrap_or_else(|| {
            eprintln!("the arguments are SCENE COUNT FRAMES, with one of the scenes {scenes:?}");
            std::process::exit(2)
        })
    }

    fn parse(scenes: &[Scene]) -> Option<Self> {
        let [name, count, frames] = Vec::from_iter(std::env::args().skip(1)).try_into().ok()?;
        let scene = *scenes.iter().find(|scene| format!("{scene:?}").eq_ignore_ascii_case(&name))?;
        let (count, timed_frames) = (count.parse().ok()?, frames.parse().ok().filter(|&frames| frames > 0)?);
        let limit = match scene {
            Scene::Text => [WIDTH - 300, HEIGHT - 16],
            Scene::Glow => glow::CLIP_SIZE,
            Scene::Rpg => rpg::ROOM,
            _ => [WIDTH - 16, HEIGHT - 16],
        };
        let limit = limit.map(|side| side as f32);
        let has_bodies = !matches!(
            scene,
            Scene::Tiles | Scene::Particles | Scene::Still | Scene::Updates | Scene::Boxed | Scene::Plain
        );
        let bullets = if scene == Scene::Horde { count / horde::ENEMIES_PER_BULLET } else { 0 };
        let bodies = Body::scatter(if has_bodies { count + bullets } else { 0 }, limit);
        let start = (Instant::now(), ProcessTime::now());
        Some(Self { scene, count, bodies, limit, frame: 0, gpu_times: Vec::new(), timed_frames, start })
    }

    /// Starts a frame and moves the bodies. False, with the result printed, once the last has been presented.
    pub fn next_frame(&mut self) -> bool {
        let warm_up = self.timed_frames.min(20);
        if self.frame == warm_up {
            self.start = (Instant::now(), ProcessTime::now());
        } else if self.frame == warm_up + self.timed_frames {
            self.report();
            return false;
        }
        self.frame += 1;
        let limit = self.limit;
        self.bodies.iter_mut().for_each(|body| body.step(limit));
        true
    }

    fn report(&self) {
        let times = [self.start.0.elapsed(), self.start.1.elapsed()];
        let [wall, cpu] = times.map(|time| time.as_secs_f64() * 1000.0 / f64::from(self.timed_frames));
        let later = &self.gpu_times[self.gpu_times.len() / 2..];
        let gpu = later.iter().sum::<Duration>().as_secs_f64() * 1000.0 / later.len().max(1) as f64;
        println!(r#"{{"ms_per_frame":{wall:.4},"cpu_ms_per_frame":{cpu:.4},"gpu_ms_per_frame":{gpu:.4}}}"#);
        if std::env::var_os("PEERS_HOLD").is_some() {
            std::thread::sleep(Duration::from_secs(1));
        }
    }
}
