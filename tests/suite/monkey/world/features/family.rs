//! Parents and children that are added, moved, hidden and removed, with timers, tweens and waiting events.

use super::{bodies::Solid, common::*};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Matchmaker { farewells: 0 });
    Ok(())
}

#[stored]
struct Farewell(u32);

#[component]
pub struct Relative {
    #[transform]
    at: Transform,
    size: Tween<f32>,
    life: Timer,
}

#[hooks]
impl Relative {
    fn update(&mut self, time: &GameTime, this: &This) {
        self.at.rotation += time.delta_seconds();
        self.size.advance(time);
        if self.life.advance(time) {
            this.remove();
        }
    }

    fn removed(&self, cx: &Context) {
        cx.emit(Farewell(self.size.value() as u32));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, self.size.value(), 3.0), Color::hex(0x40c0ff));
    }
}

#[component]
struct Matchmaker {
    farewells: u32,
}

#[hooks]
impl Matchmaker {
    fn update(&self, random: &Random, layers: &mut Layers, cx: &Context) -> Result {
        let Some(change) = next_change(random, 6, 10) else { return Ok(()) };
        let mut new = Relative {
            at: Transform::at(random.direction() * 10.0),
            size: Tween::new(2.0, 12.0, 1.0).ease(Ease::BounceOut),
            life: Timer::once(random.range(1.0..6.0)),
        };
        match (change, any::<Relative>(cx, random), any::<Relative>(cx, random)) {
            (0 | 1, Some(parent), _) => _ = cx.add_child(parent, new),
            (2, ..) if let Some(solid) = any::<Solid>(cx, random) => _ = cx.add_child(solid, new),
            (3, Some(parent), _) => _ = cx.remove_component(parent),
            // It refuses a cycle.
            (4, Some(child), Some(parent)) => _ = cx.set_parent(child, parent),
            (5, Some(one), _) => cx.set_visible(one, random.chance(0.5)),
            (6, Some(one), _) => cx.set_enabled(one, random.chance(0.7)),
            (7, Some(one), _) => cx.set_draw_order(one, random.range(-1..2)),
            (8, Some(one), _) => layers.assign(one, random.pick(&["background", "foreground"]).unwrap())?,
            _ => {
                new.at.position = anywhere(random);
                cx.add_component(new);
            }
        }
        Ok(())
    }

    #[event]
    fn count(&mut self, farewell: &Farewell) {
        self.farewells += farewell.0;
    }
}
