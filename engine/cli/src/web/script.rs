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
    let lines = FILES.iter().flat_map(|file| file.lines()).map(str::trim_start);
    let is_comment = |line: &str| ["//", "/**", "* ", "*/"].iter().any(|start| line.starts_with(start));
    let code = Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_comment(line))).join("\n");
    format!("(() => {{\n\"use strict\";\nconst SCRIPT_VERSION = \"{}\";\n{code}\n}})();\n", version())
}
