//! What the player sees.

use crate::{
    Pong,
    court::{SIZE, Side},
};
use engine::prelude::*;

const BRIGHT: Color = Color::hex(0xc8ffd4);
const DIM: Color = Color::hex(0x62b57c);

pub fn draw(canvas: &mut Canvas, pong: &Pong, paused: bool) {
    let court = &pong.court;
    canvas.clear(Color::hex(0x07170e));
    let has_headline = paused || court.winner().is_some();
    for dash in (0..14).filter(|dash| !(has_headline && (6..11).contains(dash))) {
        canvas.rect(Rect::new(SIZE.x / 2.0 - 2.0, 14.0 + 32.0 * dash as f32, 4.0, 16.0), DIM.with_alpha(0.5));
    }
    for (side, x) in [(Side::Left, SIZE.x * 0.38), (Side::Right, SIZE.x * 0.62)] {
        let other = if pong.has_peer() { "rival" } else { "computer" };
        canvas.text(court.score[side as usize], vec2(x, 70.0)).centered().size(76.0).color(BRIGHT);
        canvas.text(if side == pong.side { "you" } else { other }, vec2(x, 124.0)).centered().color(DIM);
        canvas.rect(court.paddle(side), BRIGHT).rounded(3.0);
    }

    let mut line = |text: &dyn std::fmt::Display, y, size, color| {
        _ = canvas.text(text, vec2(SIZE.x / 2.0, y)).centered().size(size).color(color)
    };
    if let Some((notice, seconds)) = &pong.notice {
        line(notice, 420.0, 24.0, BRIGHT.with_alpha(*seconds));
    }
    if let Some(invitation) = pong.invitation.filter(|_| !pong.has_peer()) {
        line(&invitation.link(), 474.0, 20.0, BRIGHT);
        line(&"C copies this invitation   ·   W S or ↑ ↓ move   ·   P pauses", 504.0, 17.0, DIM);
    }
    match court.winner() {
        _ if paused => {
            line(&"PAUSED", 250.0, 64.0, BRIGHT);
            line(&"P resumes", 312.0, 22.0, DIM);
        }
        Some(winner) => line(if winner == pong.side { &"YOU WIN" } else { &"YOU LOSE" }, 270.0, 64.0, BRIGHT),
        None => _ = canvas.rect(court.ball(), BRIGHT).rounded(3.0),
    }
}
