use crate::{Words, command};
use engine::{Context, Error, Registration, Result};

/// What `#[command]` registers.
pub struct Command {
    /// Its arguments, each with a space in front.
    pub usage: &'static str,
    /// Its doc comment.
    pub help: &'static str,
    /// Parses the arguments, calls it, and gives what to print.
    pub run: fn(&mut Words, &Context) -> Result<String>,
}

/// Every function marked `#[command]`.
#[engine::registry(unique)]
pub static COMMANDS: [Command];

/// What a command may return.
pub trait Reply {
    /// The text to print, or the error.
    fn into_reply(self) -> Result<String>;
}

impl Reply for () {
    fn into_reply(self) -> Result<String> {
        Ok(String::new())
    }
}

impl Reply for String {
    fn into_reply(self) -> Result<String> {
        Ok(self)
    }
}

impl<T: Reply, E: std::fmt::Display> Reply for Result<T, E> {
    fn into_reply(self) -> Result<String> {
        self.map_err(Error::msg)?.into_reply()
    }
}

pub(crate) fn sorted(cx: &Context) -> Vec<&'static Registration<Command>> {
    let mut commands = cx.registrations(&COMMANDS);
    commands.sort_by_key(|command| command.name());
    commands
}

fn find(name: &str, cx: &Context) -> Result<&'static Registration<Command>> {
    let all = sorted(cx);
    let distance =
        |command: &Registration<Command>| strsim::osa_distance(&name.to_lowercase(), &command.name().to_lowercase());
    match all.into_iter().min_by_key(|command| distance(command)) {
        Some(command) if distance(command) == 0 => Ok(command),
        Some(command) if distance(command) <= 2 => {
            Err(Error::msg(format!("There is no command `{name}`. Did you mean `{}`?", command.name())))
        }
        _ => Err(Error::msg(format!("There is no command `{name}`. `help` lists them."))),
    }
}

pub(crate) fn run(line: &str, cx: &Context) -> Result<String> {
    let mut words = shlex::split(line).ok_or_else(|| Error::msg("A quote is not closed."))?.into_iter();
    let Some(name) = words.next() else { return Ok(String::new()) };
    let command = find(&name, cx)?;
    (command.run)(&mut Words::new(words, format!("{}{}", command.name(), command.usage)), cx)
}

/// Lists the commands, or explains one.
#[command]
fn help(command: Option<String>, cx: &Context) -> Result<String> {
    let commands = command.map_or_else(|| Ok(sorted(cx)), |name| find(&name, cx).map(|command| vec![command]))?;
    Ok(Vec::from_iter(
        commands.iter().map(|command| format!("{}{}  –  {}", command.name(), command.usage, command.help)),
    )
    .join("\n"))
}
