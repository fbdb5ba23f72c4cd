//! Sequences that walk, pan and speak, and are skipped or lose their actors.

use super::{cameras::Operator, common::*, family::Relative};
use engine::{graphics::{RichText, TextStyles}, netplay::Players, sequences::Sequence};

pub fn add(cx: &Context) -> Result {
    let line = RichText::from_markup("[wave]Well[/] met", &TextStyles::new())?;
    cx.add_component(Narrator { playing: Sequence::new(), cues: 0, line });
    Ok(())
}

#[component(layer = "screen")]
struct Narrator {
    playing: Sequence<u32>,
    cues: u32,
    line: RichText,
}

#[hooks]
impl Narrator {
    fn update(&mut self, players: &Players<Action>, random: &Random, time: &GameTime, cx: &Context) {
        if players.iter().any(|player| player.was_pressed(Action::Act)) {
            self.playing.proceed();
        }
        let cues = match next_change(random, 60, 3) {
            Some(0) => self.playing.skip(cx),
            _ => self.playing.advance(time, cx),
        };
        self.cues += cues.iter().sum::<u32>();
        if self.playing.is_finished()
            && let Some(actor) = any::<Relative>(cx, random)
            && let Some(camera) = cx.get_component::<Operator>().map(|operator| operator.main)
        {
            let walk = Sequence::new().walk_along(actor, &[anywhere(random), anywhere(random)], 150.0).cue(1);
            let pan = Sequence::new().pan(camera, anywhere(random), 0.6).say_for(4, 0.2);
            self.playing = Sequence::new().together([walk, pan]).follow(camera, actor).wait(0.2).say(8).cue(2);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(&letters) = self.playing.current_line() {
            canvas.rich_text(&self.line, vec2(90.0, 110.0)).size(12.0).reveal(letters as f32);
        }
    }
}
