//! A scheme on Linux and the BSDs: a desktop entry, and a line in the user's mimeapps.list.

use engine::{
    Error, GameInfo, Result,
    plugin::{files, storage::Failures},
};
use etcetera::{BaseStrategy, base_strategy::Xdg};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

const DEFAULTS: &str = "[Default Applications]";

struct Places {
    entry_name: String,
    entry: PathBuf,
    shortcut: PathBuf,
    defaults: PathBuf,
}

impl Places {
    fn of(info: &GameInfo) -> Result<Self> {
        let (folders, entry_name) = (Xdg::new()?, format!("{}-links.desktop", info.id()));
        Ok(Self {
            entry: folders.data_dir().join("applications").join(&entry_name),
            shortcut: folders.data_dir().join(info.id()).join("open-link"),
            defaults: folders.config_dir().join("mimeapps.list"),
            entry_name,
        })
    }
}

pub(super) fn register(info: &GameInfo, scheme: &str, program: &Path) -> Result {
    let places = Places::of(info)?;
    // xdg-open splits Exec at spaces and ignores its quoting, so an awkward path is reached through a plain one.
    let mut program = program;
    if !program.to_str().is_some_and(is_plain) {
        files::remove(&places.shortcut)?;
        let linked = places.shortcut.parent().map_or(Ok(()), fs::create_dir_all);
        linked
            .and_then(|()| std::os::unix::fs::symlink(program, &places.shortcut))
            .map_err(files::error_at(&places.shortcut))?;
        program = &places.shortcut;
    }
    let program = program.to_str().ok_or_else(|| Error::invalid(format!("{} is not UTF-8", program.display())))?;
    if program.contains('=') {
        return Err(Error::invalid(format!("a desktop entry cannot run {program}; move it to a path without `=`")));
    }
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName={}\nExec={} %u\nNoDisplay=true\nMimeType=x-scheme-handler/{scheme};\n",
        escape_value(info.title()),
        escape_value(&quote_argument(program)),
    );
    files::write_atomically(&places.entry, entry.as_bytes())?;
    edit_defaults(&places, scheme, true)
}

pub(super) fn unregister(info: &GameInfo, scheme: &str) -> Result {
    let places = Places::of(info)?;
    edit_defaults(&places, scheme, false)?;
    files::remove(&places.entry).and(files::remove(&places.shortcut))
}

fn is_plain(path: &str) -> bool {
    path.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c))
}

/// As the Desktop Entry Specification wants an argument of `Exec`.
fn quote_argument(argument: &str) -> String {
    if is_plain(argument) {
        return argument.into();
    }
    let escaped = ["\\", "\"", "`", "$"]
        .iter()
        .fold(argument.to_owned(), |text, special| text.replace(special, &format!("\\{special}")));
    format!("\"{}\"", escaped.replace('%', "%%"))
}

/// As it wants any string value, which must stay on its line.
fn escape_value(value: &str) -> String {
    value
        .replace('\\', "\\\\")
        .replace('\n', "\\n")
        .replace('\t', "\\t")
        .replace('\r', "\\r")
        .replace(char::is_control, " ")
}

fn edit_defaults(places: &Places, scheme: &str, add: bool) -> Result {
    let old = match fs::read_to_string(&places.defaults) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => String::new(),
        read => read.map_err(files::error_at(&places.defaults))?,
    };
    let new = with_default(&old, &format!("x-scheme-handler/{scheme}"), &places.entry_name, add);
    if new == old { Ok(()) } else { files::write_atomically(&places.defaults, new.as_bytes()) }
}

/// Puts `entry` first in the type's list of defaults, or takes it out. Every other line stays as it is.
fn with_default(list: &str, mime_type: &str, entry: &str, add: bool) -> String {
    let mut lines: Vec<String> = list.split_inclusive('\n').map(String::from).collect();
    let heading = lines.iter().position(|line| line.trim_start_matches('\u{feff}').trim() == DEFAULTS);
    let mut section =
        (heading.map_or(lines.len(), |at| at + 1)..lines.len()).take_while(|&at| !lines[at].starts_with('['));
    let found = section.find(|&at| lines[at].split_once('=').is_some_and(|(key, _)| key.trim() == mime_type));
    let old = found.map(|at| lines.remove(at)).unwrap_or_default();
    let others = old.split_once('=').map_or("", |(_, names)| names).split(';').map(str::trim);
    let names: String = add
        .then_some(entry)
        .into_iter()
        .chain(others.filter(|name| !name.is_empty() && *name != entry))
        .map(|name| format!("{name};"))
        .collect();
    if !names.is_empty() {
        let at = found.or(heading.map(|at| at + 1)).unwrap_or(lines.len());
        let after_unended_line = at > 0 && !lines[at - 1].ends_with('\n');
        let start = if after_unended_line { "\n" } else { "" };
        let heading = if heading.is_none() { format!("{DEFAULTS}\n") } else { String::new() };
        lines.insert(at, format!("{start}{heading}{mime_type}={names}\n"));
    }
    lines.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_path_stays_one_argument() {
        assert_eq!(escape_value(&quote_argument(r#"/a "b"/$x\50%"#)), r#""/a \\"b\\"/\\$x\\\\50%%""#);
    }

    #[test]
    fn a_title_cannot_add_a_line() {
        assert_eq!(escape_value("Game\nExec=evil"), "Game\\nExec=evil");
    }

    #[test]
    fn adding_and_removing_a_default_leaves_the_rest_of_the_list() {
        let list = "# mine\n[Added Associations]\nx/y=a.desktop;\n[Default Applications]\nx/y=b.desktop;\ntext/plain=c.desktop";
        let added = with_default(list, "x/y", "game.desktop", true);
        assert_eq!(added, list.replace("=b.desktop", "=game.desktop;b.desktop"));
        assert_eq!(with_default(&added, "x/y", "game.desktop", true), added);
        assert_eq!(with_default(&added, "x/y", "game.desktop", false), list);
        assert_eq!(
            with_default("# mine", "x/y", "game.desktop", true),
            "# mine\n[Default Applications]\nx/y=game.desktop;\n"
        );
    }
}
