//! One character for each player.

use super::common::*;
use engine::{netplay::Players, physics::*};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Usher);
    Ok(())
}

#[component]
struct Usher;

#[hooks]
impl Usher {
    fn update(&self, players: &Players<Action>, random: &Random, cx: &Context) {
        for player in (0..players.count()).filter(|&player| cx.components::<Avatar>().all(|it| it.player != player)) {
            let body = Body::character(Shape::capsule(vec2(8.0, 14.0)));
            cx.add_component(Avatar { at: Transform::at(anywhere(random)), body, player, landings: 0 });
        }
    }
}

#[component]
pub struct Avatar {
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    pub player: usize,
    landings: u32,
}

#[hooks]
impl Avatar {
    fn update(&mut self, players: &Players<Action>, this: &This) {
        let Some(player) = players.get(self.player) else { return };
        self.body.velocity.x = 70.0 * player.vector(Action::Walk).x;
        if player.vector(Action::Walk).y > 0.5 {
            self.body.drop_through();
        }
        if player.was_pressed(Action::Jump) && self.body.ground().is_some() {
            self.body.velocity.y = -170.0;
            self.landings += 1;
        }
        if self.body.is_crushed() || !ROOM.contains(self.at.position) {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 5.0, Color::YELLOW);
    }
}
