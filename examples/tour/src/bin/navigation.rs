//! A crowd follows a flow field to the mouse, and the line is one path. The left button builds walls, the right clears them.

use engine::{navigation::*, prelude::*};

const CELL: f32 = 20.0;

#[game(size = (640, 360), clear_color = Color::hex(0x1c2028))]
#[derive(Default)]
struct Maze {
    grid: NavGrid,
    field: FlowField,
    goal: Vec2,
}

#[hooks]
impl Maze {
    fn initialize(&mut self, window: &Window, random: &Random, cx: &Context) -> engine::Result {
        (self.grid, self.goal) = (NavGrid::new(window.bounds(), CELL)?, vec2(590.0, 70.0));
        self.grid.fill(Rect::new(200.0, 0.0, 20.0, 260.0), None);
        self.grid.fill(Rect::new(340.0, 100.0, 20.0, 260.0), None);
        self.grid.fill(Rect::new(440.0, 20.0, 80.0, 160.0), Some(6));
        for _ in 0..400 {
            cx.add_component(Ant(vec2(random.range(10.0..190.0), random.range(10.0..350.0)).into()));
        }
        Ok(())
    }

    fn update(&mut self, mouse: &Mouse) {
        let cell = self.grid.cell_at(mouse.position());
        if mouse.is_down(MouseButton::Left) || mouse.is_down(MouseButton::Right) {
            self.grid.set_cost(cell, mouse.is_down(MouseButton::Right).then_some(1));
        } else if mouse.delta() != Vec2::ZERO && self.grid.cost(cell).is_some() {
            self.goal = mouse.position();
        }
        self.field.set_goal(&self.grid, self.goal);
    }

    fn draw(&self, canvas: &mut Canvas) {
        for cell in (0..self.grid.size().y).flat_map(|y| (0..self.grid.size().x).map(move |x| ivec2(x, y))) {
            let color = self.grid.cost(cell).map_or(0x8890a8, |cost| if cost > 1 { 0x4a3c28 } else { 0x242a34 });
            canvas.rect(Rect::from_center(self.grid.cell_center(cell), Vec2::splat(CELL - 1.0)), Color::hex(color));
        }
        let mut from = Vec2::splat(30.0);
        for &corner in self.grid.find_path(from, self.goal).unwrap_or_default().points() {
            canvas.line(std::mem::replace(&mut from, corner), corner, Color::hex(0x5ac8fa)).thickness(2.0);
        }
    }
}

#[component]
struct Ant(#[transform] Transform);

#[hooks]
impl Ant {
    fn update(&mut self, maze: &Maze, crowd: &mut Crowd, time: &GameTime, this: &This) {
        let position = self.0.position;
        let heading = maze.field.direction(position) + 2.0 * crowd.separation(this.handle(), position, 4.0);
        self.0.position = maze.grid.slide(position, heading.clamp_length_max(1.0) * 110.0 * time.delta_seconds());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 3.0, Color::ORANGE);
    }
}

fn main() -> engine::Result {
    Maze::default().run()
}
