//! Writes out the fields of a snapshot, to find where two runs differ.

use super::saved_world::SavedWorld;
use crate::base::sorting::sort_compactly;
use crate::world::Context;
use std::{collections::BTreeMap, fmt};

/// A message has so much of a value's text, on each side of the first difference.
const CONTEXT_CHARS: usize = 100;

/// Each value of a world, under a name that is the same in every run.
pub struct WorldValues(Vec<Line>);

struct Line {
    name: String,
    text: String,
    digest: u64,
}

impl Context {
    /// `has_views` adds what each machine of a match may have in its own way.
    pub(crate) fn list_values(&self, saved: &SavedWorld, has_views: bool) -> WorldValues {
        let mut lines = Vec::new();
        let mut values = Vec::from_iter(self.values_in(saved));
        values.retain(|it| !it.hooks.snapshots.is_device && (has_views || !it.hooks.snapshots.is_view));
        sort_compactly(&mut values, |it| it.hooks.owner.0);
        for value in values {
            let owner = value.hooks.owner;
            let header = value.values.header(value.index).filter(|_| value.is_component);
            let suffix = header.map_or(String::new(), |(entry, _)| format!(" of entry {entry}"));
            value.values.visit(value.index, &mut |variant, fields| {
                let place = header.map_or(String::new(), |header| saved.components.describe(header));
                let text = format!("{} {place}", variant.names[0]).trim().into();
                lines.push(Line { name: format!("`{owner}`{suffix}"), text, digest: 0 });
                for field in fields {
                    let name = format!("`{}`{suffix}", variant.path_of(owner, field.info));
                    let text = field.stored_text().or_else(|| field.text()).unwrap_or("unchecked".into());
                    lines.push(Line { name, text, digest: field.digest().unwrap_or(0) });
                }
            });
        }
        lines.push(Line { name: "the pause".into(), text: saved.paused.to_string(), digest: 0 });
        WorldValues(lines)
    }
}

impl Line {
    /// The text of a field is only for people: it may be in hash order, or leave things out.
    fn differs_from(&self, other: &Self) -> bool {
        self.digest != other.digest || (self.digest == 0 && self.text != other.text)
    }
}

impl WorldValues {
    /// Describes the first value in which the two differ.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        fn by_name(values: &WorldValues) -> BTreeMap<&str, &Line> {
            values.0.iter().map(|line| (&*line.name, line)).collect()
        }
        let ours = by_name(self);
        let theirs = by_name(other);
        for line in self.0.iter().chain(&other.0) {
            match (ours.get(&*line.name), theirs.get(&*line.name)) {
                (Some(one), Some(other)) if one.differs_from(other) => {
                    let [one, other] = around_difference(&one.text, &other.text);
                    return Some(format!("{} is {one} in one run, and {other} in the other", line.name));
                }
                (Some(_), Some(_)) => {}
                _ => return Some(format!("{} is in only one run", line.name)),
            }
        }
        let moved = self.0.iter().zip(&other.0).find(|(one, other)| one.name != other.name);
        moved.map(|(line, _)| format!("{} has another place in the order of updates", line.name))
    }
}

/// Cuts two long texts down to where they first differ.
pub(crate) fn around_difference(one: &str, other: &str) -> [String; 2] {
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let start = alike.saturating_sub(CONTEXT_CHARS);
    [one, other].map(|text| {
        let mut rest = text.chars().skip(start);
        let shown = String::from_iter(rest.by_ref().take(2 * CONTEXT_CHARS));
        let dots = |is_cut| if is_cut { "..." } else { "" };
        format!("{}{shown}{}", dots(start > 0), dots(rest.next().is_some()))
    })
}

/// A line for each, so that `diff` finds the first that differs.
impl fmt::Display for WorldValues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Line { name, text, digest } in &self.0 {
            writeln!(f, "{} #{:08x} = {text}", name.replace('`', ""), *digest as u32)?;
        }
        Ok(())
    }
}
