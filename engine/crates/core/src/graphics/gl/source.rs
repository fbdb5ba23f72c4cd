//! Puts shaders' source text together, and reads the driver's complaints back to the user's own lines.

use super::{Device, Instance, Program};
use crate::{
    Error, ErrorKind, Result,
    graphics::{
        quad::{FEATHER, FILLED, INSET, MAX_CLIPS, Quad, STOP_STEPS, TIE_BREAK, mode},
        retained::ANCHORED,
        turned_clip::MAX_SLABS,
    },
};
use std::fmt::Write;

/// The user's first line gets this number plus one, which tells their lines from the engine's in any driver's log.
const USER_LINES: usize = 10_000;

impl Device {
    fn header(&self, defines: &[&str]) -> String {
        let mut header = String::from(if self.is_es {
            "#version 300 es\nprecision highp float;\nprecision highp int;\n"
        } else {
            "#version 330 core\n"
        });
        header.extend(defines.iter().map(|name| format!("#define {name}\n")));
        header
    }

    /// The vertex and fragment source of the canvas's shader. `reader` is that of a type of [`Instance`].
    pub(super) fn quad_source(&self, defines: &[&str], reader: &str) -> [String; 2] {
        use mode::*;
        let header =
            self.header(defines) + if self.is_llvmpipe { super::llvmpipe::VARYINGS } else { "#define AT(n)\n" };
        let shared = format!(
            "const uint TEXTURED = {TEXTURED}u, NEAREST = {NEAREST}u, CLAMPED = {CLAMPED}u, ADDED = {ADDED}u;\n\
             const uint BOX = {BOX}u, RAMP = {RAMP}u, STRIP = {STRIP}u, TRIANGLE = {TRIANGLE}u;\n\
             const uint EXTRA = {EXTRA}u, ANCHORED = {ANCHORED}u, WARPED = {WARPED}u;\n\
             const uint GRADIENT = {GRADIENT}u, RADIAL = {RADIAL}u, CORNERS = {CORNERS}u;\n\
             const int SLOT_SHIFT = {SLOT_SHIFT}, CLIP_SHIFT = {CLIP_SHIFT}, MAX_CLIPS = {MAX_CLIPS};\n\
             const float FEATHER = {FEATHER:?}, FILLED = {FILLED:?}, TIE_BREAK = {TIE_BREAK:?}, INSET = {INSET:?};\n\
             const float STOP_STEPS = {STOP_STEPS:?};\n\
             struct Quad {{ vec2 origin; vec4 color; uint mode; vec4 sides; vec4 data; }};\n"
        );
        let vertex = [&header, &shared, reader, include_str!("glsl/quad.vert")].concat();
        [vertex, format!("{header}const int engine_max_slabs = {MAX_SLABS};\n{}", include_str!("glsl/quad.frag"))]
    }

    pub(crate) fn compile_user_shader(&self, name: &str, source: &str, for_meshes: bool) -> Result<Program> {
        let mut body = String::new();
        for line in source.trim_start_matches('\u{feff}').lines() {
            let is_version = line.trim_start().starts_with("#version");
            // Some drivers refuse anything but ASCII, even in a comment.
            body.extend(line.chars().filter(|_| !is_version).map(|c| if c.is_ascii() && c != '\0' { c } else { ' ' }));
            body.push('\n');
        }
        let body = format!("#line {}\n{body}", USER_LINES + 1);
        let stages = if for_meshes {
            ["VERTEX", "FRAGMENT"].map(|stage| self.header(&[stage]) + &body)
        } else {
            let defines =
                ["TINT", "SHAPES", "GENERAL", "EXTRAS", "TRIANGLES", "GRADIENTS", "WARPS", "TURNED_CLIP", "EFFECT"];
            let [vertex, mut fragment] = self.quad_source(&defines, Quad::SHADER);
            fragment.extend(defines.iter().chain(&["AT"]).map(|name| format!("#undef {name}\n")));
            [vertex, fragment + &body]
        };
        self.link(name, &stages, for_meshes)?.map_err(|log| {
            let mut message = format!("the shader {name} does not compile:{}", explain(&log, source));
            if !for_meshes && !source.contains("effect") {
                message += "\n  an effect must define `vec4 effect(vec2 uv, vec4 tint)`";
            }
            Error::new(ErrorKind::Shader, message)
        })
    }
}

/// Each complaint, with the user's line under it.
fn explain(log: &str, source: &str) -> String {
    let mut text = String::new();
    for complaint in log.lines().map(str::trim).filter(|line| !line.is_empty()).take(8) {
        let found = complaint.split(|c: char| !c.is_ascii_digit()).find_map(|digits| {
            let number = digits.parse::<usize>().ok()?.checked_sub(USER_LINES)?;
            let last = source.lines().count();
            // A missing brace is reported after the end.
            let number = Some(number.min(last)).filter(|_| number <= last + 2)?;
            Some((digits, number, source.lines().nth(number.checked_sub(1)?)?))
        });
        let _ = match found {
            Some((digits, number, line)) => {
                let cause = complaint.split_once(digits).and_then(|(_, rest)| rest.split_once(": "));
                write!(text, "\n  line {number}: {}\n    {}", cause.map_or(complaint, |(_, cause)| cause), line.trim())
            }
            None => write!(text, "\n  {complaint}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_drivers_way_to_number_lines_is_understood() {
        for log in ["0:10002(9): error: oops", "0(10002) : error: oops", "ERROR: 0:10002: error: oops"] {
            assert_eq!(super::explain(log, "one\n  two\n"), "\n  line 2: error: oops\n    two");
        }
    }
}
