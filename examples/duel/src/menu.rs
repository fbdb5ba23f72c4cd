//! The menu. As a transient service it is local: in a match it runs once a step with the real devices, and is never rolled back.

use crate::{Action, Control, Pitch};
use engine::{netplay::*, prelude::*, ui::*};

const PORT: u16 = 7777;

#[startup(transient)]
struct Menus {
    is_open: bool,
    address: String,
    news: String,
}

#[hooks]
impl Menus {
    fn new() -> Self {
        Self { is_open: true, address: format!("localhost:{PORT}"), news: String::new() }
    }

    fn update(&mut self, ui: &Ui, netplay: &Netplay, keys: &Keyboard, pads: &Gamepads, cx: &Context) -> engine::Result {
        self.is_open ^= keys.was_pressed(Key::Escape) || pads.iter().any(|pad| pad.was_pressed(GamepadButton::Start));
        let (status, mut controls) = (netplay.status(), None);
        if status == NetStatus::Playing {
            let NetStats { ping, rollbacks, .. } = netplay.stats();
            let figures = format_args!("Ping {} ms · Rollbacks {rollbacks}", ping.as_millis());
            ui.label(figures).anchor(Anchor::TopRight).margin(12.0).text_size(14.0).class("muted");
            ui.label(&self.news).anchor(Anchor::TopLeft).margin(12.0).text_size(14.0).class("warning");
        }
        if self.is_open || !matches!(status, NetStatus::Offline | NetStatus::Playing) {
            ui.panel("menu").centered().width(400.0).show(|ui| {
                ui.heading("Duel").text_size(44.0).text_align(Align::Center);
                match status {
                    NetStatus::Offline => controls = self.show_choices(ui, netplay),
                    _ => self.show_connection(ui, netplay),
                }
                if !self.news.is_empty() {
                    ui.label(&self.news).class("warning").text_size(15.0);
                }
            });
        }
        controls.map_or(Ok(()), |controls| self.play_here(controls, cx))
    }

    #[event]
    fn tell(&mut self, event: &NetEvent, netplay: &Netplay) {
        engine::log::info!("network: {event:?} after {} steps", netplay.stats().steps);
        self.news = match event {
            NetEvent::Unstable { .. } => "The connection is bad.".into(),
            NetEvent::Left { .. } => "The other player has left.".into(),
            NetEvent::TimedOut { .. } => "The other machine does not answer.".into(),
            NetEvent::Refused { reason } => reason.to_string(),
            NetEvent::Desync { .. } => "The two games no longer agree.".into(),
            NetEvent::SpectatorArrived { spectators } => format!("Someone has come to watch ({spectators} in all)."),
            NetEvent::Ended => std::mem::take(&mut self.news),
            _ => String::new(),
        };
        self.is_open = (self.is_open && *event != NetEvent::Started) || *event == NetEvent::Ended;
    }
}

impl Menus {
    /// Gives who steers, if the player has chosen a game at this machine.
    fn show_choices(&mut self, ui: &Ui, netplay: &Netplay) -> Option<[Control; 2]> {
        let rivals = [("Against the computer", Control::Computer), ("Two at one keyboard", Control::Player(1))];
        let pressed =
            rivals.map(|(caption, rival)| ui.button(caption).pressed().then_some([Control::Player(0), rival]));
        // A browser has no UDP.
        if cfg!(not(target_family = "wasm")) {
            let mut outcome = ui.button("Host a match").pressed().then(|| netplay.host(&format!("0.0.0.0:{PORT}"), 2));
            ui.text_field("Address", &mut self.address).max_length(100);
            ui.row().show(|ui| {
                outcome = ui.button("Join").grow(1.0).pressed().then(|| netplay.join(&self.address)).or(outcome.take());
                outcome =
                    ui.button("Watch").grow(1.0).pressed().then(|| netplay.watch(&self.address)).or(outcome.take());
            });
            outcome.into_iter().for_each(|it| self.news = it.err().map(|error| error.to_string()).unwrap_or_default());
        }
        ui.label("WASD and Space, or the arrows and Enter").class("muted").text_size(15.0).text_align(Align::Center);
        pressed.into_iter().flatten().next()
    }

    fn show_connection(&mut self, ui: &Ui, netplay: &Netplay) {
        match (netplay.status(), netplay.local_address()) {
            (NetStatus::Playing, _) => self.is_open &= !ui.button("Back to the match").pressed(),
            (NetStatus::Waiting { .. }, Some(own)) => {
                _ = ui.label(format_args!("Waiting for a player, on port {}…", own.port()))
            }
            _ => _ = ui.label("Connecting…"),
        }
        if ui.button("Leave").pressed() {
            netplay.leave();
        }
    }

    fn play_here(&mut self, controls: [Control; 2], cx: &Context) -> engine::Result {
        (self.is_open, self.news) = (false, String::new());
        cx.call(|players: &mut Players<Action>, first: &mut Bindings<Action>, pads: &Gamepads, scenes: &Scenes| {
            let mut second = Bindings::default();
            second.set(Action::Steer, [Binding::ARROWS]);
            second.set(Action::Dash, [Key::Enter]);
            // With two gamepads, each player has one.
            let ids = Vec::from_iter(pads.iter().map(|pad| pad.id()).filter(|_| controls[1] != Control::Computer));
            first.set_gamepad(ids.first().copied().filter(|_| ids.len() > 1));
            if let Some(&id) = ids.get(1) {
                second.set(Action::Steer, [Binding::ARROWS, Stick::Left.into(), Binding::DPAD]);
                second.set(Action::Dash, [Binding::from(Key::Enter), GamepadButton::South.into()]);
                second.set_gamepad(Some(id));
            }
            players.clear_local();
            players.add_local(second);
            scenes.replace(Pitch::new(controls));
        })
    }
}
