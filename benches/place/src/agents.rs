//! A crowd that follows a moving goal round walls and keeps apart, beside the drawing of it.

use crate::{SCREEN, Sprite, Stage, somewhere};
use engine::{navigation::*, prelude::*, testing::TestGame};
use std::time::Duration;

const COUNT: usize = 5000;

#[service]
#[derive(Default)]
struct Maze {
    grid: NavGrid,
    field: FlowField,
}

#[hooks]
impl Maze {
    fn initialize(&mut self) -> engine::Result {
        self.grid = NavGrid::new(Rect::from_top_left(Vec2::ZERO, SCREEN), 16.0)?;
        for wall in 1..8_u8 {
            self.grid.fill(Rect::new(f32::from(wall) * 160.0, f32::from(wall % 2) * 160.0 + 96.0, 16.0, 368.0), None);
        }
        Ok(())
    }

    fn update(&mut self, time: &GameTime) {
        self.field.set_goal(&self.grid, vec2(SCREEN.x * (0.5 + 0.45 * (time.total_seconds() * 0.3).sin()), 40.0));
    }
}

#[component]
struct Agent(#[transform] Transform);

#[hooks]
impl Agent {
    fn update(&mut self, maze: &Maze, crowd: &mut Crowd, this: &This) {
        let position = self.0.position;
        let heading = maze.field.direction(position) + 2.0 * crowd.separation(this.handle(), position, 5.0);
        self.0.position = maze.grid.slide(position, heading.clamp_length_max(1.0));
    }

    fn draw(&self, canvas: &mut Canvas, sprite: &Sprite) {
        canvas.sprite(&sprite.0, Vec2::ZERO).centered();
    }
}

pub fn measure() {
    let mut games = [TestGame::start(Stage), TestGame::setup(Stage).without_drawing().start()];
    for test in &mut games {
        let random = Random::with_seed(1);
        (0..COUNT).for_each(|_| _ = test.cx().add_component(Agent(somewhere(&random).into())));
        test.steps(60);
    }
    let [drawn, moved] = &mut games;
    timing::compare(
        "5,000 agents",
        5,
        &mut [("a frame with no step", &mut || _ = drawn.frame(Duration::ZERO)), ("a step", &mut || _ = moved.step())],
    );
}
