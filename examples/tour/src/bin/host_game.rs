//! A whole game inside a window and event loop that belong to another program. Space detaches and attaches it.

use engine::{
    hosting::{
        HostedGame,
        winit::{
            application::ApplicationHandler,
            event::WindowEvent,
            event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
            keyboard::KeyCode,
            window::{Window, WindowId},
        },
    },
    prelude::{Canvas, Color, GameTime, Options, Vec2, game, hooks},
};
use std::sync::Arc;

#[game(clear_color = Color::hex(0x203040))]
struct Orbit {
    seconds: f32,
}

#[hooks]
impl Orbit {
    fn update(&mut self, time: &GameTime) {
        self.seconds = time.total_seconds();
    }

    fn draw(&self, canvas: &mut Canvas) {
        let middle = canvas.size() / 2.0;
        canvas.circle(middle + Vec2::from_angle(self.seconds) * 120.0, 20.0, Color::YELLOW);
    }
}

struct Host {
    game: Option<HostedGame>,
    outcome: engine::Result,
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = event_loop.create_window(Window::default_attributes().with_title("The host's window"));
        let game = window
            .map_err(Into::into)
            .and_then(|window| HostedGame::new(Orbit { seconds: 0.0 }, Options::new(), Arc::new(window)));
        self.outcome = game.map(|game| self.game = Some(game));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.game else { return };
        game.window_event(id, &event);
        match event {
            WindowEvent::CloseRequested => self.outcome = game.finish(),
            WindowEvent::KeyboardInput { event: key, .. }
                if key.physical_key == KeyCode::Space && !key.state.is_pressed() =>
            {
                if game.is_attached() {
                    game.detach()
                } else {
                    game.attach()
                }
                if let Ok(seconds) = game.call(|orbit: &Orbit| orbit.seconds) {
                    println!("attached: {}, at {seconds}", game.is_attached());
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(game) = self.game.as_mut().filter(|game| !game.has_ended()) else { return event_loop.exit() };
        self.outcome = game.update();
        let idle = if game.has_ended() { ControlFlow::Poll } else { ControlFlow::Wait };
        event_loop.set_control_flow(game.next_update().map_or(idle, ControlFlow::WaitUntil));
    }
}

fn main() -> engine::Result {
    let mut host = Host { game: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut host)?;
    host.outcome
}
