//! Bumper football for two. Steer with WASD and dash with Space; a second player has the arrows and Enter. Five goals win.
//!
//! The game itself knows nothing of the network: it reads `Players`. Only the menu, which is local, hosts and joins.

mod computer;
mod look;
mod menu;
mod pieces;
mod pitch;
mod sounds;

use engine::{kit::TouchPad, netplay::*, physics::Body, prelude::*};
pub use pieces::{Ball, Bumper};
pub use pitch::{Control, Pitch};

pub const SCREEN: Vec2 = vec2(960.0, 540.0);

#[derive(Actions, Clone, Copy)]
pub enum Action {
    #[bind(Binding::WASD, Stick::Left, Binding::DPAD)]
    Steer,
    #[bind(Key::Space, GamepadButton::South)]
    Dash,
}

#[game(title = "Duel", id = "duel", size = (960, 540), resolution = (960, 540), clear_color = look::NIGHT)]
#[derive(Default)]
pub struct Duel {
    #[transient]
    arguments: Vec<String>,
}

impl Duel {
    pub fn with_arguments(arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { arguments: arguments.into_iter().map(Into::into).collect() }
    }
}

#[hooks]
impl Duel {
    fn configure(&mut self, services: &mut Services) {
        let pad = TouchPad::new().stick(Stick::Left).button(GamepadButton::South, "Dash");
        services.add_players::<Action>().add(pad.menu_button(GamepadButton::Start, "II"));
    }

    /// It runs again when a match starts. Until then the computer plays itself, behind the menu.
    fn initialize(&self, netplay: &Netplay, scenes: &Scenes) -> engine::Result {
        netplay.set_build(env!("CARGO_PKG_VERSION"));
        netplay.allow_spectators(8);
        let is_match = netplay.status() == NetStatus::Playing;
        scenes.push(Pitch::new(if is_match {
            [Control::Player(0), Control::Player(1)]
        } else {
            [Control::Computer; 2]
        }));
        match Vec::from_iter(self.arguments.iter().map(String::as_str))[..] {
            _ if is_match => Ok(()),
            [] => Ok(()),
            ["host", address] => netplay.host(address, 2).inspect(|()| engine::log::info!("Listening on {address}")),
            ["join", address] => netplay.join(address),
            ["watch", address] => netplay.watch(address),
            _ => Err(engine::Error::msg(
                "give no arguments, or host, join or watch and an address such as 192.168.1.5:7777",
            )),
        }
    }

    fn unload_content(&self, cx: &Context) {
        engine::log::info!("ending: {}", ending(cx));
    }
}

/// The score, and the exact place and speed of the ball and the bumpers.
pub fn ending(cx: &Context) -> String {
    let motion = |position: Vec2, body: &Body| format!(" {position} {}", body.velocity);
    let mut text = String::from_iter(cx.components::<Pitch>().map(|pitch| format!("{:?}", pitch.score)));
    text.extend(cx.components::<Ball>().map(|ball| motion(ball.at.position, &ball.body)));
    text.extend(cx.components::<Bumper>().map(|bumper| motion(bumper.at.position, &bumper.body)));
    text
}
