use engine::prelude::*;

const SPEED: f32 = 400.0;

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Binding::WASD, Binding::ARROWS, Stick::Left)]
    Move,
    #[bind(Key::Escape)]
    Quit,
}

// The `id` names the folder of the players' saves, so keep it once the game is released.
#[game(
    id = "template",
    icon = include_bytes!("../assets/icon.png"),
    resolution = (1280, 720),
    clear_color = Color::hex(0x1d2338)
)]
struct MyGame;

#[hooks]
impl MyGame {
    fn update(&self, input: &Bindings<Action>, cx: &Context) {
        if input.was_pressed(Action::Quit) {
            cx.exit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("The arrows move, and Escape quits.", vec2(24.0, 24.0));
    }
}

#[component(auto)]
struct Player {
    position: Vec2,
    picture: Texture,
}

#[hooks]
impl Player {
    fn new(content: &Content, window: &Window) -> engine::Result<Self> {
        Ok(Self { position: window.bounds().center(), picture: content.load("player.png")? })
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime) {
        self.position += input.vector(Action::Move) * SPEED * time.delta_seconds();
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.picture, self.position).centered();
    }
}

fn main() -> engine::Result {
    MyGame.run()
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::testing::{Monkey, TestGame};

    #[test]
    fn the_player_moves_right() {
        let mut test = TestGame::setup(MyGame).without_drawing().start();
        test.press(Key::Right).steps(60);
        assert_eq!(test.component::<Player>().position.round(), vec2(640.0 + SPEED, 360.0));
    }

    /// Plays at random, and fails with a replay if the game panics, hangs, or changes when it is saved or rewound.
    #[test]
    fn the_monkey_finds_no_fault() {
        Monkey::new(|| MyGame)
            .without_drawing()
            .check("the player is somewhere", |test| test.component::<Player>().position.is_finite())
            .run(5_000);
    }
}
