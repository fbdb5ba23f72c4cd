//! Everything that is written on the screen.

use crate::{Asteroids, Screen, rock::Rock, score::Score, ship, space};
use engine::prelude::*;

const DIM: Color = Color::hex(0x9aa3c7);

#[component(auto, draw_order = 10)]
#[derive(Default)]
struct Hud;

#[hooks]
impl Hud {
    fn draw(&self, canvas: &mut Canvas, game: &Asteroids, score: &Score, time: &GameTime, cx: &Context) {
        let blink = Color::WHITE.with_alpha(0.7 + 0.3 * (time.total_seconds() * 4.0).sin());
        if cx.is_paused() || game.screen == Screen::GameOver {
            canvas.rect(canvas.visible_area(), Color::BLACK.with_alpha(0.55));
        }
        if game.screen != Screen::Title {
            draw_standing(canvas, score, game.wave);
        }
        match game.screen {
            _ if cx.is_paused() => {
                headline(canvas, "PAUSED", 64.0);
                line(canvas, "P resumes   ·   Esc gives up", 400.0, 22.0, DIM);
            }
            Screen::Title => {
                headline(canvas, "A S T E R O I D S", 88.0);
                line(canvas, "Press Enter, or tap", 470.0, 30.0, blink);
                if score.best > 0 {
                    line(canvas, format_args!("Best  {}", score.best), 520.0, 22.0, DIM);
                }
                line(
                    canvas,
                    "A D or ← →  turn   ·   W or ↑  thrust   ·   Space  fire   ·   P  pause   ·   F11  full screen",
                    676.0,
                    18.0,
                    DIM,
                );
            }
            Screen::Playing if cx.get_component::<Rock>().is_none() => {
                line(canvas, format_args!("Wave {}", game.wave + 1), 250.0, 44.0, blink);
            }
            Screen::Playing => {}
            Screen::GameOver => {
                headline(canvas, "GAME OVER", 72.0);
                let verdict = if score.points == score.best && score.best > 0 { "Your best yet" } else { "You scored" };
                line(canvas, format_args!("{verdict}:  {}", score.points), 360.0, 30.0, Color::WHITE);
                line(canvas, "Enter or a tap plays again", 470.0, 26.0, blink);
            }
        }
    }
}

fn draw_standing(canvas: &mut Canvas, score: &Score, wave: u32) {
    canvas.text(score.points, vec2(28.0, 16.0)).size(36.0);
    let corner = vec2(space::SIZE.x - 28.0, 24.0);
    canvas
        .text(format_args!("Wave {wave}\nBest {}", score.best), corner)
        .anchor(Vec2::X)
        .align(Align::Right)
        .color(DIM);
    for index in 0..score.ships.min(12) {
        let outline = ship::OUTLINE.map(|point| vec2(38.0 + 26.0 * index as f32, 84.0) - point.perp() * 0.7);
        canvas.polygon(&outline, ship::COLOR).outline(1.5);
    }
}

fn headline(canvas: &mut Canvas, text: &str, size: f32) {
    line(canvas, text, 233.0, size, Color::hex(0x5b3fd0));
    line(canvas, text, 229.0, size, Color::WHITE);
}

fn line(canvas: &mut Canvas, text: impl std::fmt::Display, y: f32, size: f32, color: Color) {
    canvas.text(text, vec2(space::SIZE.x / 2.0, y)).centered().size(size).color(color);
}
