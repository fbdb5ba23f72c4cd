//! `game.js`, which is the files of `web/script` in one, so that a page needs one tag and one request.

use super::parts::digest;

const FILES: [&str; 9] = [
    include_str!("../../web/script/messages.js"),
    include_str!("../../web/script/downloads.js"),
    include_str!("../../web/script/database.js"),
    include_str!("../../web/script/tabs.js"),
    include_str!("../../web/script/saves.js"),
    include_str!("../../web/script/transfer.js"),
    include_str!("../../web/script/surroundings.js"),
    include_str!("../../web/script/offline.js"),
    include_str!("../../web/script/start.js"),
];

pub fn version() -> String {
    digest(FILES)
}

/// It is no module, so that it still runs, and can say what is wrong, in a page that is opened as a file.
pub fn text() -> String {
    let code = without_comments(&FILES.concat());
    format!("(() => {{\n\"use strict\";\nconst SCRIPT_VERSION = \"{}\";\n{code}\n}})();\n", version())
}

/// Leaves out indentation, and the lines that are only comments. No string of this script's or the bindings' has such a line.
pub fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| line == "*" || ["//", "/**", "* ", "*/"].iter().any(|start| line.starts_with(start));
    let lines = script.lines().map(str::trim_start);
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_comment(line))).join("\n")
}
