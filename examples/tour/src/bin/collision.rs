//! A box that follows the mouse and slides along walls, and rays from it.

use engine::{
    kit::collision::{Ray, move_and_slide},
    prelude::*,
};

const CELL: Vec2 = Vec2::splat(40.0);

fn is_wall(cell: IVec2) -> bool {
    !(1..15).contains(&cell.x) || !(1..8).contains(&cell.y) || (cell.x % 3 == 0 && cell.y % 3 != 1)
}

#[game(size = (640, 360))]
struct Maze(Rect);

#[hooks]
impl Maze {
    fn update(&mut self, mouse: &Mouse) {
        self.0 =
            move_and_slide(self.0, (mouse.position() - self.0.center()).clamp_length_max(3.0), CELL, is_wall).bounds;
    }

    fn draw(&self, canvas: &mut Canvas) {
        for cell in (0..9).flat_map(|y| (0..16).map(move |x| ivec2(x, y))).filter(|&cell| is_wall(cell)) {
            canvas.rect(Rect::from_top_left(cell.as_vec2() * CELL, CELL), Color::hex(0x384058));
        }
        for way in (0..60).map(|index| Vec2::from_angle(index as f32 * 0.1047)) {
            if let Some((_, hit)) = Ray::new(self.0.center(), self.0.center() + way * 800.0).cast_grid(CELL, is_wall) {
                canvas.line(self.0.center(), hit.point, Color::YELLOW.with_alpha(0.4));
            }
        }
        canvas.rect(self.0, Color::CYAN);
    }
}

fn main() -> engine::Result {
    Maze(Rect::new(300.0, 170.0, 20.0, 20.0)).run()
}
