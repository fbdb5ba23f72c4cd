//! A card trick as one script. Space goes on, 1 to 3 answer, Escape skips, and holding R turns it back.

use engine::{prelude::*, scripts::*, snapshots::Timeline};

#[game(size = (640, 360), clear_color = Color::hex(0x24483a), rewind = 20.0)]
struct Table;

#[component]
struct Card {
    #[transform]
    at: Transform,
    is_ace: bool,
    is_face_up: bool,
}

#[hooks]
impl Card {
    #[script]
    async fn slide(&mut self, place: usize, arc: f32, seconds: f32) {
        let to = vec2(190.0 + 130.0 * place as f32, 140.0);
        let over = self.at.position.midpoint(to) + vec2(0.0, arc);
        tween(&mut self.at.position, to, seconds).through([over]).smooth().ease(Ease::SineInOut).await;
    }

    #[script]
    async fn flip(&mut self) {
        tween(&mut self.at.scale.x, 0.0, 0.1).await;
        self.is_face_up = !self.is_face_up;
        spring(&mut self.at.scale.x, 1.0).period(0.2).bounce(0.3).await;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-45.0, -65.0, 90.0, 130.0), Color::WHITE).rounded(8.0);
        if self.is_face_up {
            let (rank, color) = if self.is_ace { ("A", Color::RED) } else { ("2", Color::BLACK) };
            canvas.text(rank, Vec2::ZERO).size(64.0).color(color).centered();
        } else {
            canvas.rect(Rect::new(-39.0, -59.0, 78.0, 118.0), Color::hex(0x3f6fb5)).rounded(4.0);
        }
    }
}

#[component(auto, layer = "screen")]
#[derive(Default)]
struct Dealer(ScriptHandle);

#[hooks]
impl Dealer {
    fn initialize(&mut self, this: &This) {
        self.0 = this.start(Self::play());
    }

    #[script]
    async fn play(&self, random: &Random, cx: &Context) {
        let card = |is_ace| Card { at: vec2(320.0, -80.0).into(), is_ace, is_face_up: true };
        let mut cards = [false, true, false].map(|is_ace| cx.add_component(card(is_ace)));
        all([0, 1, 2].map(|place| Card::slide(place, 0.0, 0.4).on(cards[place]))).await;
        say("Keep your eye on the ace. (Space)").await;
        loop {
            all(cards.map(|card| Card::flip().on(card))).await;
            for _ in 0..6 {
                let left = random.range(0..2);
                cards.swap(left, left + 1);
                let (one, other) = (Card::slide(left, -50.0, 0.35), Card::slide(left + 1, 50.0, 0.35));
                all((one.on(cards[left]), other.on(cards[left + 1]))).await;
            }
            let guess = choose("Where is it?", ["1", "2", "3"]).await;
            all(cards.map(|card| Card::flip().on(card))).await;
            let is_right = cx.get(cards[guess]).is_some_and(|card| card.is_ace);
            say(if is_right { "Sharp eyes! Again?" } else { "Too slow. Again?" }).await;
        }
    }

    fn update(&self, keys: &Keyboard, timeline: &Timeline, cx: &Context) {
        let answer = [Key::Digit1, Key::Digit2, Key::Digit3].into_iter().position(|key| keys.was_pressed(key));
        match (Line::current(cx), answer) {
            (Some(line), Some(answer)) => _ = line.choose(answer, cx),
            (Some(line), _) if keys.was_pressed(Key::Space) => _ = line.proceed(cx),
            _ if keys.was_pressed(Key::Escape) => self.0.skip(cx),
            _ if keys.is_down(Key::R) => timeline.rewind(3),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(line) = Line::current(cx) else { return };
        canvas.text(line.text(), vec2(320.0, 300.0)).size(24.0).centered();
        for (place, option) in line.options().iter().enumerate() {
            canvas.text(option, vec2(190.0 + 130.0 * place as f32, 230.0)).size(24.0).centered();
        }
    }
}

fn main() -> engine::Result {
    Table.run()
}
