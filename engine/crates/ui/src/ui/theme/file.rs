//! Reads a theme's TOML. Each mistake costs only the setting that it is in.

use super::{Origin, PART_NAMES, ThemeData, pixel_art};
use crate::ui::{
    Look, WidgetState,
    style::{Shadow, StyleData},
};
use engine::{
    content::{Asset, Content},
    graphics::{Color, Font, Rect, SpanStyle, TextStyles, Texture},
    plugin::{
        graphics::{ColorFormats, Icon, NAMED_EFFECTS, NamedStyles, SpanFields},
        spelling::is_same_word,
    },
};
use glam::{Vec2, vec2};
use std::{collections::BTreeMap, path::Path, rc::Rc};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

const VERSION: f32 = 1.0;
const MAX_BYTES: usize = 1 << 20;
/// A file that is no theme at all would otherwise fill the log.
const MAX_PROBLEMS: usize = 20;
/// No size, distance or time in a theme is larger.
const MAX_NUMBER: f32 = 100_000.0;
const STANDARD: &str = include_str!("standard.toml");
const PIXEL: &str = include_str!("pixel.toml");
const TOP_KEYS: &str = "version, extends, gap, ease, fit, pixel_art, colors, text, class, span, icons";
const LOOK_KEYS: &str =
    "background, border, border_width, radius, color, shadow, image, offset, scale, brightness, opacity, sound";
const STYLE_KEYS: &str = "font, text_size, text_outline, text_shadow, padding, gap, min_size";
const TEXT_KEYS: &str = "font, size, color, outline, shadow";
const SPAN_KEYS: &str = "color, font, scale, bold, underline, effect";

type Value<'a> = Spanned<DeValue<'a>>;
/// A mistake, and the byte at which it is.
type Outcome<T = ()> = Result<T, (usize, String)>;

struct Reader<'a> {
    colors: BTreeMap<String, Color>,
    /// Those of the theme that it extends, before its own.
    base_colors: BTreeMap<String, Color>,
    /// `None` for a built-in theme.
    content: Option<&'a Content>,
    folder: &'a Path,
    problems: Vec<(usize, String)>,
}

pub(super) fn read(origin: Origin, text: &str, content: Option<&Content>) -> ThemeData {
    let name = if let Origin::Path(path) = &origin { path.clone() } else { "the theme".to_owned() };
    let folder = Path::new(&name).parent().unwrap_or(Path::new(""));
    let mut reader =
        Reader { colors: BTreeMap::new(), base_colors: BTreeMap::new(), content: None, folder, problems: Vec::new() };
    let is_too_large = text.len() > MAX_BYTES;
    let text = if is_too_large { "" } else { text };
    let valid = without_invalid_lines(text, &mut reader.problems);
    let own = DeTable::parse_recoverable(&valid).0;
    if is_too_large {
        reader.problems.push((0, "the file is larger than 1 MiB, so it is no theme; check its name".to_owned()));
    }

    let extends = entry(own.get_ref(), "extends");
    let base = match (&origin, extends.map(|name| name.get_ref().as_str().map(respelt))) {
        (Origin::Pixel, _) | (_, Some(Some("pixel"))) => PIXEL,
        (_, Some(Some("none"))) => "",
        (_, None | Some(Some("standard"))) => STANDARD,
        _ => {
            reader.problems.extend(
                extends.map(|it| (it.span().start, "`extends` is \"standard\", \"pixel\" or \"none\"".to_owned())),
            );
            STANDARD
        }
    };
    let base = DeTable::parse_recoverable(base).0;
    let mut theme = ThemeData {
        origin,
        problems: Vec::new(),
        parts: std::array::from_fn(|_| Default::default()),
        classes: BTreeMap::new(),
        text_styles: TextStyles::new(),
        font: Font::default(),
        text_size: 18.0,
        color: Color::WHITE,
        text_outline: None,
        text_shadow: None,
        gap: 8.0,
        ease_seconds: 0.1,
        fit: None,
        is_pixel_art: false,
    };
    // The colours come first, so that a file can recolour the theme that it extends.
    reader.read_colors(base.get_ref());
    reader.base_colors = reader.colors.clone();
    reader.read_colors(own.get_ref());
    reader.each(base.get_ref(), |reader, key, value| reader.set_top(&mut theme, key, value));
    reader.content = content;
    reader.each(own.get_ref(), |reader, key, value| reader.set_top(&mut theme, key, value));

    let line_of = |place| engine::plugin::text_file::line_at(text, place);
    reader.problems.sort();
    reader.problems.truncate(MAX_PROBLEMS);
    reader.problems.dedup_by_key(|problem| line_of(problem.0));
    theme
        .problems
        .extend(reader.problems.iter().map(|(place, problem)| format!("{name}, line {}: {problem}", line_of(*place))));
    theme.problems.iter().for_each(|problem| log::error!("{problem}"));
    theme
}

/// Blanks each line that is not TOML, and all of a section whose name is not. Every byte keeps its place.
fn without_invalid_lines(text: &str, problems: &mut Vec<(usize, String)>) -> String {
    let mut valid = text.to_owned();
    for _ in 0..MAX_PROBLEMS {
        let Err(error) = DeTable::parse(&valid) else { break };
        let place = valid.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let start = valid[..place].rfind('\n').map_or(0, |at| at + 1);
        let line = valid[start..].lines().next().unwrap_or_default();
        let hint = if line.replace(' ', "").contains("=#") { "; put colours in quotes" } else { "" };
        problems.push((place, format!("this is not valid TOML: {}{hint}", error.message())));
        let ending = if line.trim_start().starts_with('[') { "\n[" } else { "\n" };
        let end = valid[start..].find(ending).map_or(valid.len(), |length| start + length);
        valid.replace_range(start..end, &" ".repeat(end - start));
    }
    valid
}

/// The format's own spelling of one of its words, which may be written as in a save. Any other name stays as it is.
fn respelt(name: &str) -> &str {
    let keys = [TOP_KEYS, LOOK_KEYS, STYLE_KEYS, TEXT_KEYS, SPAN_KEYS].into_iter().flat_map(|keys| keys.split(", "));
    let mut words =
        keys.chain(PART_NAMES.iter().copied()).chain(WidgetState::NAMES).chain(["standard", "pixel", "none"]);
    words.find(|word| is_same_word(word, name)).unwrap_or(name)
}

fn entry<'a, 'i>(table: &'a DeTable<'i>, key: &str) -> Option<&'a Value<'i>> {
    table.iter().find(|(own, _)| is_same_word(own.get_ref(), key)).map(|(_, value)| value)
}

fn wrong<T>(value: &Value, expected: &str) -> Outcome<T> {
    Err((value.span().start, expected.to_owned()))
}

fn unknown<T>(value: &Value, known: &str) -> Outcome<T> {
    wrong(value, &format!("is not known here; use one of {known}"))
}

fn signed(value: &Value) -> Outcome<f32> {
    let number = match value.get_ref() {
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|number| number as f32)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => return wrong(value, "must be a number, with no quotes"),
    };
    number
        .filter(|number| number.abs() <= MAX_NUMBER)
        .map_or_else(|| wrong(value, "must lie between -100000 and 100000"), Ok)
}

fn number(value: &Value) -> Outcome<f32> {
    signed(value).and_then(|number| if number < 0.0 { wrong(value, "must not be negative") } else { Ok(number) })
}

/// One number stands for both.
fn pair(value: &Value, read: fn(&Value) -> Outcome<f32>) -> Outcome<Vec2> {
    match value.get_ref().as_array().map(|items| &items[..]) {
        Some([x, y]) => Ok(vec2(read(x)?, read(y)?)),
        Some(_) => wrong(value, "must be one number, or two such as [16, 8]"),
        None => read(value).map(Vec2::splat),
    }
}

fn rectangle(value: &Value) -> Outcome<Rect> {
    match value.get_ref().as_array().map(|items| &items[..]) {
        Some([x, y, width, height]) => Ok(Rect::new(number(x)?, number(y)?, number(width)?, number(height)?)),
        _ => wrong(value, "must be four numbers: [x, y, width, height]"),
    }
}

fn boolean(value: &Value) -> Outcome<bool> {
    value.get_ref().as_bool().map_or_else(|| wrong(value, "must be true or false"), Ok)
}

fn string<'a>(value: &'a Value, expected: &str) -> Outcome<&'a str> {
    value.get_ref().as_str().map_or_else(|| wrong(value, expected), Ok)
}

/// The values of a table that has these keys and no others, such as `{ width = 1, color = "#000" }`.
fn fields<'a, 'i, const N: usize>(value: &'a Value<'i>, keys: [&str; N]) -> Outcome<[&'a Value<'i>; N]> {
    let table = value.get_ref().as_table().filter(|table| table.len() == N);
    let found = Vec::from_iter(keys.iter().filter_map(|key| entry(table?, key)));
    let expected = || wrong(value, &format!("must be a table like {{ {} = … }}", keys.join(" = …, ")));
    found.try_into().or_else(|_| expected())
}

impl Reader<'_> {
    fn each(&mut self, table: &DeTable, mut set: impl FnMut(&mut Self, &str, &Value) -> Outcome) {
        // In the file's order, in which a colour can name an earlier one.
        let mut entries = Vec::from_iter(table.iter());
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            if let Err((place, problem)) = set(self, key.get_ref(), value) {
                self.problems.push((place, format!("`{}` {problem}", key.get_ref())));
            }
        }
    }

    fn each_of(&mut self, section: &Value, set: impl FnMut(&mut Self, &str, &Value) -> Outcome) {
        match section.get_ref().as_table() {
            Some(table) => self.each(table, set),
            None => self
                .problems
                .push((section.span().start, "this is the name of a section; write it in brackets".to_owned())),
        }
    }

    fn read_colors(&mut self, file: &DeTable) {
        let Some(colors) = entry(file, "colors") else { return };
        self.each_of(colors, |reader, name, value| {
            reader.colors.insert(name.to_owned(), reader.color(value)?);
            Ok(())
        });
    }

    fn set_top(&mut self, theme: &mut ThemeData, key: &str, value: &Value) -> Outcome {
        let key = respelt(key);
        match key {
            "version" if number(value)? > VERSION => {
                return wrong(value, "is from a newer engine, so some settings may be unknown; update the game");
            }
            "version" | "extends" | "colors" => {}
            "gap" => theme.gap = number(value)?,
            "ease" => theme.ease_seconds = number(value)?,
            "fit" => theme.fit = Some(number(value)?).filter(|&side| side >= 1.0),
            "pixel_art" => theme.is_pixel_art = boolean(value)?,
            "text" => self.each_of(value, |reader, key, value| reader.set_text(theme, key, value)),
            "class" => self.each_of(value, |reader, name, section| {
                let style = Rc::make_mut(&mut theme.classes.entry(name.to_owned()).or_default().0);
                reader.each_of(section, |reader, key, value| reader.set_style(style, key, value));
                Ok(())
            }),
            "span" => self.each_of(value, |reader, name, section| {
                let style = theme.text_styles.style_mut(name);
                reader.each_of(section, |reader, key, value| {
                    reader.span(style.clone(), key, value).map(|changed| *style = changed)
                });
                Ok(())
            }),
            "icons" => self.each_of(value, |reader, name, icon| {
                reader.icon(icon).map(|icon| theme.text_styles.set_icon(name, icon))
            }),
            _ => {
                let Some(part) = PART_NAMES.iter().position(|&name| name == key) else {
                    return unknown(value, &format!("{TOP_KEYS}, {}", PART_NAMES.join(", ")));
                };
                let style = Rc::make_mut(&mut theme.parts[part].0);
                self.each_of(value, |reader, key, value| reader.set_style(style, key, value));
            }
        }
        Ok(())
    }

    fn set_text(&mut self, theme: &mut ThemeData, key: &str, value: &Value) -> Outcome {
        match respelt(key) {
            "font" => theme.font = self.font(value)?,
            "size" => theme.text_size = number(value)?,
            "color" => theme.color = self.color(value)?,
            "outline" => theme.text_outline = Some(self.outline(value)?),
            "shadow" => theme.text_shadow = Some(self.text_shadow(value)?),
            _ => return unknown(value, TEXT_KEYS),
        }
        Ok(())
    }

    fn set_style(&mut self, style: &mut StyleData, key: &str, value: &Value) -> Outcome {
        let key = respelt(key);
        match (key, WidgetState::NAMES.iter().position(|&state| state == key)) {
            (_, Some(state)) => {
                self.each_of(value, |reader, key, value| reader.set_look(&mut style.looks[state], key, value, ""))
            }
            ("font", _) => style.font = Some(self.font(value)?),
            ("text_size", _) => style.text_size = Some(number(value)?),
            ("text_outline", _) => style.text_outline = Some(self.outline(value)?),
            ("text_shadow", _) => style.text_shadow = Some(self.text_shadow(value)?),
            ("padding", _) => style.padding = Some(pair(value, number)?),
            ("gap", _) => style.gap = Some(number(value)?),
            ("min_size", _) => style.min_size = Some(pair(value, number)?),
            _ => self.set_look(
                &mut style.looks[0],
                key,
                value,
                &format!(", {STYLE_KEYS}, {}", WidgetState::NAMES[1..].join(", ")),
            )?,
        }
        Ok(())
    }

    fn set_look(&mut self, look: &mut Look, key: &str, value: &Value, other_keys: &str) -> Outcome {
        match respelt(key) {
            "background" => look.background = Some(self.color(value)?),
            "border" => look.border = Some(self.color(value)?),
            "border_width" => look.border_width = Some(number(value)?),
            "radius" => look.radius = Some(number(value)?),
            "color" => look.color = Some(self.color(value)?),
            "shadow" => {
                let [offset, blur, color] = fields(value, ["offset", "blur", "color"])?;
                look.shadow =
                    Some(Shadow { offset: pair(offset, signed)?, blur: number(blur)?, color: self.color(color)? });
            }
            "image" => look.image = self.image(value)?,
            "offset" => look.offset = Some(pair(value, signed)?),
            "scale" => look.scale = Some(number(value)?),
            "brightness" => look.brightness = Some(signed(value)?.clamp(-1.0, 1.0)),
            "opacity" => look.opacity = Some(number(value)?.min(1.0)),
            #[cfg(feature = "audio")]
            "sound" => look.sound = Some(self.load(value)?),
            #[cfg(not(feature = "audio"))]
            "sound" => {}
            _ => return unknown(value, &format!("{LOOK_KEYS}{other_keys}")),
        }
        Ok(())
    }

    fn span(&mut self, mut style: SpanStyle, key: &str, value: &Value) -> Outcome<SpanStyle> {
        const EFFECTS: &str = "must be \"wave\", \"shake\", \"pulse\" or \"rainbow\"";
        Ok(match respelt(key) {
            "color" => style.color(self.color(value)?),
            "font" => style.font(&self.font(value)?),
            "scale" => style.scale(number(value)?),
            "bold" => {
                style.set_bold(boolean(value)?);
                style
            }
            "underline" => {
                style.set_underlined(boolean(value)?);
                style
            }
            "effect" => match NAMED_EFFECTS
                .iter()
                .find(|effect| is_same_word(effect.0, string(value, EFFECTS).unwrap_or_default()))
            {
                Some(effect) => style.effect(effect.1),
                None => return wrong(value, EFFECTS),
            },
            _ => return unknown(value, SPAN_KEYS),
        })
    }

    /// Such as `{ color = "accent", alpha = 0.3 }` or `{ color = "panel", mix = "text", amount = 0.1 }`.
    fn derived_color(&self, value: &Value, table: &DeTable) -> Outcome<Color> {
        let found = ["color", "mix", "amount", "alpha"].map(|key| entry(table, key));
        let is_known = found.iter().flatten().count() == table.len();
        let [color, mix, amount, alpha] = found;
        let Some(color) = color.filter(|_| is_known) else {
            return wrong(value, "must be a colour in quotes, or a table of `color` and any of mix, amount, alpha");
        };
        let mut color = self.color(color)?;
        if let Some(other) = mix {
            let amount = amount.map_or(Ok(0.5), number)?;
            color = color.lerp(self.color(other)?, amount.min(1.0));
        }
        let alpha = alpha.map_or(Ok(color.a), number)?;
        Ok(color.with_alpha(alpha.min(1.0)))
    }

    fn color(&self, value: &Value) -> Outcome<Color> {
        if let Some(table) = value.get_ref().as_table() {
            return self.derived_color(value, table);
        }
        let text = value.get_ref().as_str().unwrap_or_default();
        let named = || self.colors.get(text).copied().or(is_same_word(text, "none").then_some(Color::TRANSPARENT));
        Color::from_hex_text(text).or_else(named).map_or_else(
            || {
                wrong(
                    value,
                    &format!(
                        "must be a colour in quotes, such as \"#ffcc00\", \"#ffcc0080\", \"none\" or one of {}",
                        Vec::from_iter(self.colors.keys().map(String::as_str)).join(", ")
                    ),
                )
            },
            Ok,
        )
    }

    fn outline(&self, value: &Value) -> Outcome<(f32, Color)> {
        let [width, color] = fields(value, ["width", "color"])?;
        Ok((number(width)?, self.color(color)?))
    }

    fn text_shadow(&self, value: &Value) -> Outcome<(Vec2, Color)> {
        let [offset, color] = fields(value, ["offset", "color"])?;
        Ok((pair(offset, signed)?, self.color(color)?))
    }

    fn load<T: Asset>(&self, value: &Value) -> Outcome<T> {
        let path = self.folder.join(string(value, "must be the name of a file, in quotes")?.replace('\\', "/"));
        let Some(content) = self.content else {
            return wrong(value, "names a file, which a built-in theme has none of");
        };
        content.load(path).or_else(|error| wrong(value, &format!("cannot be loaded: {error}")))
    }

    /// One font, a list of it and its fallbacks, or a table of those for `regular` and `bold`.
    fn font(&self, value: &Value) -> Outcome<Font> {
        if value.get_ref().is_table() {
            let [regular, bold] = fields(value, ["regular", "bold"])?;
            return Ok(self.font(regular)?.with_bold(&self.font(bold)?));
        }
        let one = |value: &Value| match value.get_ref().as_str().map(respelt) {
            Some("pixel") => Ok(pixel_art::font()),
            Some("standard") => Ok(Font::default()),
            _ => self.load(value),
        };
        match value.get_ref().as_array().map(|fonts| &fonts[..]) {
            Some([first, fallbacks @ ..]) => {
                fallbacks.iter().try_fold(one(first)?, |font, next| Ok(font.with_fallback(&one(next)?)))
            }
            _ => one(value),
        }
    }

    fn image(&self, value: &Value) -> Outcome<Option<(Texture, Rect)>> {
        if let Some(name) = value.get_ref().as_str() {
            let recolor = |name: &str| Some((*self.base_colors.get(name)?, *self.colors.get(name)?));
            let built_in = name.strip_prefix("pixel:").and_then(|name| pixel_art::frame(name, &recolor));
            let expected = || wrong(value, "must be \"none\", or like { file = \"panel.png\", border = 4 }");
            return if is_same_word(name, "none") {
                Ok(None)
            } else {
                built_in.map_or_else(expected, |frame| Ok(Some(frame)))
            };
        }
        let [file, border] = fields(value, ["file", "border"])?;
        let texture: Texture = self.load(file)?;
        let (before, after) = match border.get_ref().as_array().is_some_and(|sides| sides.len() == 4) {
            true => rectangle(border).map(|sides| (sides.top_left(), sides.size()))?,
            false => pair(border, number).map(|sides| (sides, sides))?,
        };
        let size = texture.size();
        if (before + after).cmpgt(size).any() {
            return wrong(
                border,
                &format!(
                    "has a border that is wider than its picture of {} × {} pixels; make it smaller",
                    size.x, size.y
                ),
            );
        }
        Ok(Some((texture, Rect::from_corners(before, size - after))))
    }

    fn icon(&self, value: &Value) -> Outcome<Icon> {
        if value.get_ref().is_str() {
            return Ok(Icon::new(&self.load(value)?, None));
        }
        let [file, source] = fields(value, ["file", "source"])?;
        Ok(Icon::new(&self.load(file)?, Some(rectangle(source)?)))
    }
}
