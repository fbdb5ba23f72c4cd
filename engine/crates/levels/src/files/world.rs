//! Tiled's worlds: maps at their places, listed or found by patterns in their names.

use super::{builder::Builder, element::Source, tiled::Tiled};
use engine::{
    Error, Result,
    content::AssetFile,
    plugin::{
        json,
        storage::{AssetFiles, Failures},
    },
};
use glam::{Vec2, vec2};
use regex_lite::RegexBuilder;
use serde::Deserialize;
use std::path::Path;

const MAX_PATTERN_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

pub(super) fn read(builder: &mut Builder, source: &Source) -> Result {
    let world: World = json::parse(&source.text)?;
    let mut maps = Vec::from_iter(world.maps.into_iter().map(|map| (map.file_name, vec2(map.x, map.y))));
    let names = if world.patterns.is_empty() { Default::default() } else { builder.file.names_beside() };
    for pattern in &world.patterns {
        builder.budget.spend(MAX_PATTERN_BYTES)?;
        maps.extend(pattern.find_in(names.iter())?);
    }
    let mut tiled = Tiled::new(builder);
    for (name, position) in maps {
        let map = tiled.builder.read(&AssetFile::beside(&source.path, &name))?;
        tiled.add_map(&map, &Path::new(&name).file_stem().unwrap_or_default().to_string_lossy(), position)?;
    }
    Ok(())
}

impl Pattern {
    fn find_in<'a>(&self, names: impl Iterator<Item = &'a String>) -> Result<Vec<(String, Vec2)>> {
        let wrong = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("the pattern \"{:.80}\" is wrong: {cause}", self.regexp))
        };
        let regex =
            RegexBuilder::new(&self.regexp).size_limit(MAX_PATTERN_BYTES).build().map_err(|cause| wrong(&cause))?;
        if regex.captures_len() != 3 {
            return Err(wrong(&"give it two groups in brackets, for x and y"));
        }
        let multiplier = vec2(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        let place = |name: &String| {
            let found = regex.captures(name)?;
            let [x, y] =
                [1, 2].map(|group| found.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0) as f32);
            Some((name.clone(), vec2(x, y) * multiplier + vec2(self.offset_x, self.offset_y)))
        };
        Ok(names.filter_map(place).collect())
    }
}
