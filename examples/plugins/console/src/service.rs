use crate::commands;
use engine::{
    InputArrived,
    input::{InputEvent, InputQueue},
    order,
    prelude::*,
};

const MAX_LINES: usize = 200;
const MAX_LINE_BYTES: usize = 1000;
const ERROR_COLOR: Color = Color::hex(0xff8a80);

/// How the console opens and looks. Add your own in `configure`.
#[service]
pub struct ConsoleSettings {
    /// Opens and closes it.
    pub key: Key,
    /// The share of the screen that it covers.
    pub height: f32,
    /// In pixels to the em.
    pub text_size: f32,
}

impl Default for ConsoleSettings {
    fn default() -> Self {
        Self { key: Key::Backquote, height: 0.45, text_size: 18.0 }
    }
}

/// The console. While it is open, the game gets no keys, so it comes before everything else that reads them.
#[startup(order = order::TOOLS, transient)]
#[derive(Default)]
pub struct Console {
    is_open: bool,
    /// The last event was the console's key, so a character that comes next is that key's.
    just_toggled: bool,
    /// From 0 when it is closed to 1.
    lowered: f32,
    line: String,
    output: Vec<(String, Color)>,
    history: Vec<String>,
    /// How far back in the history the line is from.
    recalled: usize,
}

impl Console {
    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// What has been typed, and not yet entered.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// What it has printed, oldest first.
    pub fn output(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.output.iter().map(|(line, _)| line.as_str())
    }

    /// Prints text.
    pub fn print(&mut self, text: &str, color: Color) {
        self.output.extend(text.lines().map(|line| (line.into(), color)));
        self.output.drain(..self.output.len().saturating_sub(MAX_LINES));
    }

    fn edit(&mut self, key: Key, game: &GameThread, cx: &Context) {
        match key {
            Key::Backspace => drop(self.line.pop()),
            Key::Up => self.recall((self.recalled + 1).min(self.history.len())),
            Key::Down => self.recall(self.recalled.saturating_sub(1)),
            Key::Tab => self.complete(cx),
            Key::Enter if !self.line.trim().is_empty() => self.enter(game),
            Key::Escape => self.is_open = false,
            _ => {}
        }
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.line = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
    }

    fn complete(&mut self, cx: &Context) {
        let names = commands::sorted(cx).into_iter().map(|command| command.name());
        let names: Vec<_> = names.filter(|name| name.starts_with(self.line.trim_start())).collect();
        match names[..] {
            [] => {}
            [only] => self.line = format!("{only} "),
            [first, .., last] => {
                self.line = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
                self.print(&names.join("   "), Color::GRAY);
            }
        }
    }

    fn enter(&mut self, game: &GameThread) {
        let line = std::mem::take(&mut self.line);
        self.print(&format!("> {line}"), Color::GRAY);
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line.clone());
        self.recalled = 0;
        // Posted, so that no service is in use when the command runs, this one included.
        game.post(move |cx| {
            let reply = commands::run(&line, cx);
            cx.call(|console: &mut Console| match reply {
                Ok(text) => console.print(&text, Color::WHITE),
                Err(error) => console.print(&error.to_string(), ERROR_COLOR),
            })
        });
    }

    fn draw(&self, canvas: &mut Canvas, settings: &ConsoleSettings) {
        let (size, width) = (settings.text_size, canvas.size().x);
        let mut bottom = canvas.size().y * settings.height * Ease::CubicOut.apply(self.lowered);
        canvas.rect(Rect::new(0.0, 0.0, width, bottom), Color::hex(0x10141f).with_alpha(0.93));
        canvas.rect(Rect::new(0.0, bottom, width, 2.0), Color::CYAN);
        bottom -= size / 2.0;
        let prompt = (format!("> {}_", self.line), Color::CYAN);
        for (line, color) in [&prompt].into_iter().chain(self.output.iter().rev()) {
            bottom -= canvas.text(line, Vec2::ZERO).size(size).wrap(width - size).measure().h;
            canvas.text(line, vec2(size / 2.0, bottom)).size(size).wrap(width - size).color(*color);
            if bottom < 0.0 {
                break;
            }
        }
    }
}

#[hooks]
impl Console {
    #[event]
    fn take_input(
        &mut self,
        input: &InputArrived,
        settings: &ConsoleSettings,
        queue: &mut InputQueue,
        window: &mut Window,
        game: &GameThread,
        cx: &Context,
    ) {
        let is_typed_by_toggle = std::mem::take(&mut self.just_toggled);
        match *input.event() {
            InputEvent::KeyPressed(key) if key == settings.key => {
                (self.is_open, self.just_toggled) = (!self.is_open, true);
                // The game should not go on running to the left while the player types.
                queue.release_all();
                window.set_text_input(self.is_open);
            }
            InputEvent::KeyRepeated(key) if key == settings.key => self.just_toggled = true,
            InputEvent::Text(_) if is_typed_by_toggle => {}
            _ if !self.is_open => return,
            InputEvent::KeyPressed(key) | InputEvent::KeyRepeated(key) => self.edit(key, game, cx),
            InputEvent::Text(letter) => self.line.extend((self.line.len() < MAX_LINE_BYTES).then_some(letter)),
            _ => return,
        }
        input.consume();
    }

    fn end_frame(&mut self, graphics: &Graphics, settings: &ConsoleSettings, time: &GameTime) -> engine::Result {
        self.lowered = (self.lowered + time.delta_seconds() * if self.is_open { 6.0 } else { -6.0 }).clamp(0.0, 1.0);
        if self.lowered > 0.0 { graphics.draw_overlay(|canvas| self.draw(canvas, settings)) } else { Ok(()) }
    }
}
