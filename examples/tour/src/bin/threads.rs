//! A thread that does slow work, and posts each result to the game.

use engine::prelude::*;

#[game(size = (640, 360))]
struct Primes(Vec<u64>);

#[hooks]
impl Primes {
    fn initialize(&self, game: &GameThread) {
        let game = game.clone();
        std::thread::spawn(move || {
            let primes = (1_000_000_000_000_u64..).filter(|&n| (2..=n.isqrt()).all(|divisor| n % divisor != 0));
            // `post` gives false once the game has ended, which ends this thread.
            primes.take(500).all(|prime| game.post(move |cx| cx.call(|me: &mut Primes| me.0.push(prime))))
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(format_args!("{} primes found", self.0.len()), vec2(20.0, 20.0)).size(28.0);
        for (row, prime) in self.0.iter().rev().take(10).enumerate() {
            canvas.text(prime, vec2(20.0, 70.0 + 26.0 * row as f32)).color(Color::GRAY);
        }
    }
}

fn main() -> engine::Result {
    Primes(Vec::new()).run()
}
