//! Scripts that await each other, and are paused, skipped and cancelled, or lose their owners.

use super::common::*;
use engine::{netplay::Players, scripts::*};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Playwright::default());
    Ok(())
}

#[stored]
#[derive(Clone)]
struct Applause(u32);

#[component]
#[derive(Default)]
struct Mime(#[transform] Transform);

#[hooks]
impl Mime {
    #[script]
    async fn stroll(&mut self, to: Vec2, random: &Random) -> u32 {
        tween(&mut self.0.position, to, 0.3).through([anywhere(random)]).smooth().await;
        spring(&mut self.0.rotation, to.x / 50.0).period(0.1).bounce(0.2).await;
        random.range(0..9)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-4.0, -2.0, 8.0, 4.0), Color::WHITE);
    }
}

#[component]
#[derive(Default)]
struct Playwright {
    play: ScriptHandle,
    score: u32,
}

#[hooks]
impl Playwright {
    fn update(&mut self, players: &Players<Action>, random: &Random, this: &This, cx: &Context) {
        if !self.play.is_running(cx) {
            cx.remove_components::<Mime>();
            self.play = this.start(Self::perform(random.range(1..4)));
        }
        if let Some(line) = Line::current(cx).filter(|_| players.iter().any(|it| it.was_pressed(Action::Act))) {
            line.choose(random.range(0..2), cx);
        }
        match (next_change(random, 15, 12), any::<Mime>(cx, random)) {
            (Some(0), _) => self.play.cancel(cx),
            (Some(1), _) => self.play.pause(cx),
            (Some(2), _) => self.play.skip(cx),
            (Some(3), Some(mime)) => _ = cx.remove_component(mime),
            (Some(4), Some(mime)) => cx.set_enabled(mime, !cx.is_enabled(mime)),
            (Some(5), _) => cx.hit_stop(0.05),
            (Some(6..9), _) => self.play.resume(cx),
            (Some(loudness), _) => cx.emit(Applause(loudness)),
            (None, _) => {}
        }
    }

    #[script]
    async fn perform(&mut self, acts: u32, random: &Random, cx: &Context) {
        let cast = [(); 2].map(|()| cx.add_component(Mime::default()));
        for act in 0..acts {
            let takings = all(cast.map(|mime| Mime::stroll(anywhere(random)).on(mime))).await;
            self.score += takings.into_iter().flatten().sum::<u32>();
            self.score += match first((event::<Applause>(), choose("More?", ["Yes", "No"]), wait(0.5))).await {
                Winner::First(Applause(loudness)) => loudness,
                Winner::Second(answer) => 10 * answer as u32,
                Winner::Third(()) => act,
            };
        }
    }
}
