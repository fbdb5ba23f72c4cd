//! A grid that follows the map, a path on it, and a crowd on a flow field.

use super::{characters::Avatar, common::*, tiles::Ground};
use engine::navigation::*;

pub fn add(cx: &Context) -> Result {
    let grid = NavGrid::new(ROOM, 16.0)?;
    cx.add_component(Shepherd { grid, field: FlowField::new(), path: None, position: ROOM.center() });
    Ok(())
}

#[component]
struct Shepherd {
    grid: NavGrid,
    field: FlowField,
    path: Option<Path>,
    position: Vec2,
}

#[hooks]
impl Shepherd {
    fn update(&mut self, random: &Random, cx: &Context) -> Result {
        let point = anywhere(random);
        match next_change(random, 15, 5) {
            Some(0) if let Some(ground) = cx.get_component::<Ground>() => {
                self.grid = NavGrid::from_map(&ground.map, "walls")?;
            }
            Some(1) => self.grid.set_cost(self.grid.cell_at(point), Some(random.range(1..9))),
            Some(2) => self.path = self.grid.find_path(self.position, point),
            Some(3) if cx.handles::<Sheep>().count() < 5 => _ = cx.add_component(Sheep { at: Transform::at(point) }),
            Some(_) if let Some(sheep) = any::<Sheep>(cx, random).filter(|_| random.chance(0.4)) => {
                cx.remove_component(sheep);
            }
            _ => {}
        }
        self.path.take_if(|path| !path.is_clear(&self.grid, self.position));
        if let Some(path) = &mut self.path {
            self.position = path.advance(self.position, 1.0);
        }
        let goal = cx.components::<Avatar>().next().map_or(self.position, |avatar| avatar.at.position);
        self.field.set_goal(&self.grid, goal);
        Ok(())
    }
}

#[component]
struct Sheep {
    #[transform]
    at: Transform,
}

#[hooks]
impl Sheep {
    fn update(&mut self, crowd: &mut Crowd, this: &This, cx: &Context) {
        let Some(shepherd) = cx.components::<Shepherd>().last() else { return };
        let position = self.at.position;
        let heading = shepherd.field.direction(position) + 2.0 * crowd.separation(this.handle(), position, 6.0);
        self.at.position = shepherd.grid.slide(position, heading.clamp_length_max(1.0));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 3.0, Color::hex(0x80ff80));
    }
}
