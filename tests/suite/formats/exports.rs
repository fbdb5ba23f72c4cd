//! Aseprite's JSON export of random sprites with random options, against the sprites themselves.

use super::*;
use std::{ops::RangeInclusive, time::Duration};

const SIDE: u32 = 6;
const CELL: u32 = 14;

struct Tag {
    name: &'static str,
    frames: RangeInclusive<usize>,
    direction: &'static str,
    repeats: usize,
}

struct Sprite {
    layers: Vec<&'static str>,
    /// By frame and then layer: the one pixel that is painted, if any.
    cels: Vec<Vec<Option<UVec2>>>,
    tags: Vec<Tag>,
}

#[derive(Debug)]
struct Export {
    format: Option<&'static str>,
    is_a_list: bool,
    splits_layers: bool,
    splits_tags: bool,
    ignores_empty: bool,
    merges_duplicates: bool,
    trims: bool,
    extrudes: bool,
    inner_padding: u32,
}

/// A frame of the export.
struct Sample {
    name: String,
    layer: Option<usize>,
    frame: usize,
    pixels: Vec<(UVec2, Color)>,
}

fn duration_of(frame: usize) -> Duration {
    ms(10 * frame as u64 + 10)
}

impl Sprite {
    fn random(random: &Random) -> Self {
        let layers = ["Layer 1", "Layer 2", "left arm"][..random.range(1..=3)].to_vec();
        let mut tags = Vec::new();
        let mut count = random.range(0..3);
        for name in ["idle", "run", "run fast", "attack 2"] {
            let length = random.range(1..6);
            let direction = *random.pick(&["forward", "reverse", "pingpong", "pingpong_reverse"]).unwrap();
            tags.push(Tag { name, frames: count..=count + length - 1, direction, repeats: random.range(0..4) });
            count += length + random.range(0..2);
        }
        let cel = || random.chance(0.6).then(|| uvec2(random.range(0..SIDE), random.range(0..SIDE)));
        let cels = Vec::from_iter((0..count).map(|_| layers.iter().map(|_| cel()).collect()));
        Self { layers, cels, tags }
    }

    fn pixels(&self, frame: usize, only: Option<usize>) -> Vec<(UVec2, Color)> {
        let layers = (0..self.layers.len()).filter(|&layer| only.is_none_or(|only| only == layer));
        let colors = [Color::RED, Color::GREEN, Color::BLUE];
        layers.filter_map(|layer| Some((self.cels[frame][layer]?, colors[layer]))).collect()
    }

    fn samples(&self, export: &Export) -> Vec<Sample> {
        let parts = if export.splits_tags { self.tags.iter().map(Some).collect() } else { vec![None] };
        let layers = if export.splits_layers { (0..self.layers.len()).map(Some).collect() } else { vec![None] };
        let mut samples = Vec::new();
        for (part, layer) in parts.iter().flat_map(|part| layers.iter().map(move |&layer| (part, layer))) {
            let frames = part.map_or(0..=self.cels.len() - 1, |tag| tag.frames.clone());
            let format = export.format_of_names(frames.start() != frames.end());
            for (number, frame) in frames.enumerate() {
                let tag = self.tags.iter().find(|tag| tag.frames.contains(&frame));
                let name = format
                    .replace("{layer}", layer.map_or("", |layer| self.layers[layer]))
                    .replace("{tag}", tag.map_or("", |tag| tag.name))
                    .replace("{frame}", &number.to_string())
                    .replace("{frame001}", &format!("{:03}", number + 1))
                    .replace("{tagframe}", &tag.map_or(number, |tag| frame - tag.frames.start()).to_string());
                let pixels = self.pixels(frame, layer);
                if !(export.ignores_empty && pixels.is_empty()) {
                    samples.push(Sample { name, layer, frame, pixels });
                }
            }
        }
        samples
    }
}

impl Tag {
    /// Steps through the frames as a play head does.
    fn played(&self, mut frames: Vec<usize>) -> Vec<usize> {
        if self.direction.ends_with("reverse") {
            frames.reverse();
        }
        let turns = self.direction.starts_with("pingpong") && frames.len() > 1;
        let passes = if turns && self.repeats == 0 { 2 } else { self.repeats.max(1) };
        let mut played = frames.clone();
        for _ in 1..passes {
            if turns {
                frames.reverse();
            }
            played.extend(&frames[usize::from(turns)..]);
        }
        if turns && self.repeats == 0 {
            played.pop();
        }
        played
    }
}

impl Export {
    fn random(random: &Random) -> Self {
        let formats = ["{layer}/{tag}_{tagframe}", "hero_{tag}_{frame}_{layer}.png", "{frame001}-{tag}-{layer}"];
        let format = random.pick(&formats).copied().filter(|_| random.chance(0.5));
        Self {
            format,
            is_a_list: random.chance(0.5),
            splits_layers: random.chance(0.5),
            splits_tags: random.chance(0.5),
            // Names that count from 1 look the same as those whose first frames are left out.
            ignores_empty: random.chance(0.6) && format != Some(formats[2]),
            merges_duplicates: random.chance(0.5),
            trims: random.chance(0.5),
            extrudes: random.chance(0.5),
            inner_padding: random.range(0..3),
        }
    }

    fn format_of_names(&self, has_frames: bool) -> String {
        let part = |is_there: bool, text: &'static str| if is_there { text } else { "" };
        let layer = part(self.splits_layers, " ({layer})");
        let usual = ["hero2", layer, part(self.splits_tags, " #{tag}"), part(has_frames, " {frame}"), ".aseprite"];
        self.format.map_or(usual.concat(), String::from)
    }

    /// Paints the sample into the page, and gives its entry.
    fn pack(&self, samples: &[Sample], index: usize, page: &mut Image) -> String {
        let sample = &samples[index];
        let places = || sample.pixels.iter().map(|pixel| pixel.0);
        let mut first = UVec2::ZERO;
        let mut size = UVec2::splat(SIDE);
        if self.trims {
            first = places().reduce(UVec2::min).unwrap_or_default();
            size = places().reduce(UVec2::max).unwrap_or_default() + 1 - first;
        }
        let earliest = samples.iter().position(|other| other.pixels == sample.pixels).unwrap();
        let cell = if self.merges_duplicates { earliest } else { index } as u32;
        let corner = uvec2(cell % 10, cell / 10) * CELL + u32::from(self.extrudes);
        for &(place, color) in &sample.pixels {
            let at = corner + self.inner_padding + place - first;
            page.set_pixel(at.x, at.y, color);
        }
        let area = |corner: UVec2, size: UVec2| {
            format!(r#"{{ "x": {}, "y": {}, "w": {}, "h": {} }}"#, corner.x, corner.y, size.x, size.y)
        };
        let name = &sample.name;
        format!(
            r#"{} "frame": {}, "trimmed": {}, "spriteSourceSize": {}, "sourceSize": {{ "w": {SIDE}, "h": {SIDE} }}, "duration": {} }}"#,
            if self.is_a_list { format!(r#"{{ "filename": "{name}","#) } else { format!(r#""{name}": {{"#) },
            area(corner, size + 2 * self.inner_padding),
            size != UVec2::splat(SIDE),
            area(first, size),
            duration_of(sample.frame).as_millis(),
        )
    }

    fn write(&self, sprite: &Sprite, samples: &[Sample], project: &Project, name: &str) {
        let mut page = Image::new(UVec2::splat(10 * CELL), Color::TRANSPARENT).unwrap();
        let frames = Vec::from_iter((0..samples.len()).map(|index| self.pack(samples, index, &mut page))).join(",\n");
        let frames = if self.is_a_list { format!("[{frames}]") } else { format!("{{{frames}}}") };
        let tags = sprite.tags.iter().map(|Tag { name, frames, direction, repeats }| {
            let repeat = if *repeats > 0 { format!(r#", "repeat": "{repeats}""#) } else { String::new() };
            format!(
                r#"{{ "name": "{name}", "from": {}, "to": {}, "direction": "{direction}"{repeat} }}"#,
                frames.start(),
                frames.end()
            )
        });
        let layers = sprite.layers.iter().map(|layer| format!(r#"{{ "name": "{layer}" }}"#));
        let keys = (0..sprite.cels.len())
            .step_by(2)
            .map(|frame| format!(r#"{{ "frame": {frame}, "bounds": {{ "x": {frame}, "y": 0, "w": 1, "h": 1 }} }}"#));
        let [tags, layers, keys] = [Vec::from_iter(tags), layers.collect(), keys.collect()].map(|list| list.join(","));
        // Aseprite's own format names the layers well enough without the list.
        let layers = if self.format.is_none() && self.trims { "" } else { &layers };
        let meta = format!(
            r#""frameTags": [{tags}], "layers": [{layers}], "slices": [{{ "name": "hit", "keys": [{keys}] }}]"#
        );
        project.write(&format!("{name}.png"), page.encode_png().unwrap());
        project.write(
            &format!("{name}.json"),
            format!(r#"{{ "frames": {frames}, "meta": {{ "image": "{name}.png", "scale": "1", {meta} }} }}"#),
        );
    }
}

#[test]
fn frames_tags_and_slices_are_the_sprites_whatever_the_options() {
    let mut project = Project::new();
    for seed in 0..200 {
        let random = Random::with_seed(seed);
        let sprite = Sprite::random(&random);
        let export = Export::random(&random);
        let samples = sprite.samples(&export);
        export.write(&sprite, &samples, &project, &seed.to_string());
        let sheet: SpriteSheet = project.load(format!("{seed}.json")).unwrap();
        let about = format!("seed {seed}, {export:?}");
        assert_eq!(sheet.frame_count(), samples.len(), "{about}");
        for (index, sample) in samples.iter().enumerate() {
            assert_eq!(sheet.frame(index).unwrap().size(), Vec2::splat(SIDE as f32), "{about}");
            assert_eq!(sheet.slice("hit", index).unwrap().bounds.x, (sample.frame / 2 * 2) as f32, "{about}");
        }

        let shown = random.range(0..samples.len());
        let mut expected = Image::new(UVec2::splat(SIDE), Color::TRANSPARENT).unwrap();
        for &(place, color) in &samples[shown].pixels {
            expected.set_pixel(place.x, place.y, color);
        }
        assert_eq!(project.frame(&sheet, shown), expected, "{about}");

        let has_layers = samples.iter().any(|sample| sample.layer != samples[0].layer);
        let animations = sheet.animations();
        for (tag, sample) in sprite.tags.iter().flat_map(|tag| samples.iter().map(move |sample| (tag, sample))) {
            let is_shown =
                |&index: &usize| samples[index].layer == sample.layer && tag.frames.contains(&samples[index].frame);
            let played = tag.played((0..samples.len()).filter(is_shown).collect());
            let expected = Vec::from_iter(played.into_iter().map(|index| (index, duration_of(samples[index].frame))));
            let name = match sample.layer {
                Some(layer) if has_layers => format!("{}/{}", sprite.layers[layer], tag.name),
                _ => tag.name.into(),
            };
            let animation = animations.iter().find(|animation| animation.name == name);
            assert_eq!(animation.map_or(&[][..], |it| &it.frames), expected, "{name}, {about}");
            assert!(animation.is_none_or(|it| it.looped == (tag.repeats == 0)), "{name}, {about}");
        }
    }
}

/// Each animation's name and frames, of an export with these names and tags.
fn animations_of(names: &[&str], tags: &[(&str, usize, usize)]) -> String {
    let frames = names.iter().map(|name| format!(r#"{{ "filename": "{name}", "frame": {{ "w": 1, "h": 1 }} }},"#));
    let tags = tags.iter().map(|(name, from, to)| format!(r#"{{ "name": "{name}", "from": {from}, "to": {to} }},"#));
    let [frames, tags] = [String::from_iter(frames), tags.collect()];
    let text = format!(r#"{{ "frames": [{frames}], "meta": {{ "image": "t.png", "frameTags": [{tags}] }} }}"#);
    let sheet: SpriteSheet = Project::new().open("a.json", text).unwrap();
    let describe = |it: Animation| format!("{} {:?}", it.name, Vec::from_iter(it.frames.iter().map(|frame| frame.0)));
    Vec::from_iter(sheet.animations().into_iter().map(describe)).join(", ")
}

#[test]
fn tags_find_their_frames_in_exports_of_a_part_or_of_several_sprites() {
    let tags = [("blink", 0, 1), ("run", 2, 4)];
    let cases: [(&[&str], &str); 8] = [
        (&["hero 0.aseprite", "hero 2.aseprite", "hero 3.aseprite", "hero 4.aseprite"], "blink [0], run [1, 2, 3]"),
        (&["run 0.ase", "run 1.ase", "run 2.ase", "run 4.ase"], "blink [0, 1], run [2, 3]"),
        (&["hero #run 0.ase", "hero #run 1.ase", "hero #run 2.ase"], "run [0, 1, 2]"),
        (&["h 0.ase", "h 10.ase", "h 2.ase", "h 1.ase"], "blink [0, 3], run [2]"),
        (&["hero 3.ase"], "run [0]"),
        (&["1", "2", "3", "4", "5"], "blink [0, 1], run [2, 3, 4]"),
        (&["e", "d", "c", "b", "a"], "blink [0, 1], run [2, 3, 4]"),
        (&["h (a) 0.ase", "h (b) 1.ase", "h (b) 2.ase"], "blink [0], a/blink [0], b/blink [1], run [2], b/run [2]"),
    ];
    for (names, expected) in cases {
        assert_eq!(animations_of(names, &tags), expected, "{names:?}");
    }
    assert_eq!(notes(), "");
    assert_eq!(animations_of(&["a", "b", "c"], &tags), "blink [0, 1], run [2]");
    assert_mentions(notes(), &["a.json", "\"run\" reaches past the last frame"]);
    let two = ["cat 0.ase", "cat 1.ase", "dog 0.ase", "dog 1.ase"];
    for sit in [0, 1] {
        let animations = animations_of(&two, &[("sit", 0, 1), ("sit", 0, sit)]);
        let last = ["dog/sit [2]", "dog/sit [2, 3]"][sit];
        assert_eq!(animations, format!("sit [0, 1], cat/sit [0, 1], {last}"));
    }
    assert_eq!(animations_of(&two, &[("dog_bark", 1, 1)]), "dog_bark [3], dog/dog_bark [3]");
    let shared = ["h #all 0.ase", "h #all 1.ase", "h #end.ase"];
    assert_eq!(animations_of(&shared, &[("all", 0, 1), ("end", 1, 1)]), "all [0, 1], end [2]");
}

#[test]
fn a_sheet_can_hold_all_the_sprites_of_a_game() {
    let names = Vec::from_iter((0..2200).map(|number| format!("monster{}x {}.ase", number / 2, number % 2)));
    let animations = animations_of(&Vec::from_iter(names.iter().map(String::as_str)), &[("idle", 0, 0); 1100]);
    assert!(animations.ends_with("monster1099x/idle [2198]"));
}
