//! A clip as its file has it, and the checks that turn that into tracks.

use super::track::{Approach, Child, Key, Track, Value};
use crate::{
    curve::{Bezier, Ease},
    playback::Length,
};
use engine::{graphics::Color, plugin::spelling::is_same_word};
use glam::{Vec4, vec4};
use serde::Deserialize;
use std::{cell::Cell, collections::BTreeMap};

#[derive(Deserialize)]
#[serde(try_from = "WrittenClip")]
pub(super) struct Clip {
    pub length: Length,
    pub tracks: Vec<Track>,
    /// In order.
    pub events: Vec<(f32, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenClip {
    seconds: Option<f32>,
    #[serde(default)]
    loops: bool,
    #[serde(default)]
    tracks: BTreeMap<String, Vec<Vec<Written>>>,
    #[serde(default)]
    events: Vec<(f32, String)>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a key holds only numbers, lists of numbers, true, false and text")]
enum Written {
    Switch(bool),
    Number(f32),
    Numbers(Vec<f32>),
    Text(String),
}

impl TryFrom<WrittenClip> for Clip {
    type Error = String;

    fn try_from(WrittenClip { seconds, loops, tracks, mut events }: WrittenClip) -> Result<Self, String> {
        let read = |(path, keys): (String, Vec<_>)| {
            track(&path, &keys).map_err(|cause| format!("the track {path:?}: {cause}"))
        };
        let tracks: Vec<_> = tracks.into_iter().map(read).collect::<Result<_, _>>()?;
        events.sort_by(|one, other| one.0.total_cmp(&other.0));
        let key_times = tracks.iter().flat_map(|track| &track.keys).map(|key| key.seconds);
        let times = Vec::from_iter(key_times.chain(events.iter().map(|event| event.0)));
        if let Some(time) = times.iter().chain(&seconds).find(|time| !(0.0..=1e6).contains(*time)) {
            return Err(format!("{time} is no time; give seconds from 0 to a million"));
        }
        let last = times.into_iter().fold(0.0, f32::max);
        let seconds = seconds.unwrap_or(last);
        if seconds < last {
            return Err(format!("it lasts {seconds} seconds, but has a key or an event at {last}; make it longer"));
        }
        // By way of its digits, so that ten rounds of 0.1 are one second.
        let seconds = seconds.to_string().parse().unwrap_or_default();
        Ok(Self { length: Length { seconds, rounds: (!loops).then_some(1) }, tracks, events })
    }
}

fn track(path: &str, written: &[Vec<Written>]) -> Result<Track, String> {
    let (children, field) = path.rsplit_once('/').unwrap_or(("", path));
    let children = children.split('/').filter(|name| !name.is_empty()).map(child).collect::<Result<_, _>>()?;
    let keys: Vec<_> = written.iter().map(|parts| key(parts)).collect::<Result<_, _>>()?;
    if keys.is_empty() {
        return Err("it has no key; add one, such as [0, 1.5]".into());
    }
    for [key, next] in keys.array_windows() {
        if next.seconds < key.seconds {
            return Err(format!("the key at {} follows that at {}; put them in order", next.seconds, key.seconds));
        }
        let (kind, next_kind) = (key.value.kind(), next.value.kind());
        if kind != next_kind {
            return Err(format!("the key at {} has {next_kind}, but the one before has {kind}", next.seconds));
        }
    }
    let members = field.split('.').map(|member| member.trim().into()).collect();
    Ok(Track {
        path: path.into(),
        children,
        members,
        keys,
        has_known_children: Cell::new(false),
        is_reported: Cell::new(false),
    })
}

fn child(written: &str) -> Result<Child, String> {
    let (name, index) =
        written.trim().strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((written, "0"));
    let index = index.parse().map_err(|_| format!("{index:?} is no number; write a child as `Arm` or `Arm[1]`"))?;
    Ok(Child { type_name: name.trim().into(), index })
}

fn key(parts: &[Written]) -> Result<Key, String> {
    let ([Written::Number(seconds), written] | [Written::Number(seconds), written, _]) = parts else {
        return Err("write each key as [seconds, value] or [seconds, value, easing]".into());
    };
    let at_key = |cause| format!("the key at {seconds}: {cause}");
    Ok(Key {
        seconds: *seconds,
        value: value(written).map_err(at_key)?,
        approach: approach(parts.get(2)).map_err(at_key)?,
    })
}

fn value(written: &Written) -> Result<Value, String> {
    let value = match written {
        Written::Switch(is_on) => Value::Switch(*is_on),
        Written::Number(number) => Value::Numbers(Vec4::splat(*number), 1),
        Written::Numbers(numbers) => match numbers[..] {
            [x, y] => Value::Numbers(vec4(x, y, 0.0, 0.0), 2),
            [red, green, blue] => Value::Numbers(vec4(red, green, blue, 1.0), 4),
            [red, green, blue, alpha] => Value::Numbers(vec4(red, green, blue, alpha), 4),
            _ => return Err("a list has two numbers for a vector, and three or four for a colour".into()),
        },
        Written::Text(text) => match text.parse().ok().filter(|_| text.starts_with('#')) {
            Some(Color { r, g, b, a }) => Value::Numbers(vec4(r, g, b, a), 4),
            None => Value::Text(text.clone()),
        },
    };
    if matches!(value, Value::Numbers(numbers, _) if !numbers.is_finite()) {
        return Err("its number is too large".into());
    }
    Ok(value)
}

fn approach(written: Option<&Written>) -> Result<Approach, String> {
    match written {
        None => Ok(Approach::Ease(Ease::Linear)),
        Some(Written::Text(name)) if is_same_word(name, "Step") => Ok(Approach::Step),
        Some(Written::Text(name)) => {
            let ease = Ease::ALL.iter().find(|ease| is_same_word(name, &format!("{ease:?}")));
            ease.map(|&ease| Approach::Ease(ease))
                .ok_or_else(|| format!("{name:?} is no easing; use Step or one of {:?}", Ease::ALL))
        }
        Some(Written::Numbers(numbers)) if let [x1, y1, x2, y2] = numbers[..] => {
            Ok(Approach::Bezier(Bezier::new(x1, y1, x2, y2)))
        }
        Some(_) => Err("an easing is a name, or the four numbers of a Bézier curve".into()),
    }
}
