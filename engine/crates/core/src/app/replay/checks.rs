//! Records the world's checksum after each step, and tells where a replay first goes another way.
//!
//! The value of `engine/fields` names the fields that have come since the last one, a line each. That of `engine/sums` is
//! 24 bits of the whole checksum in hexadecimal, and then a letter for each field in the order that they were named. A
//! number stands for so many fields whose letters have not changed, and `-` is a field that the world lacks.

use super::Recording;
use crate::base::reach::TIME_TRAVEL;
use crate::{
    Context,
    world::{Checksum, Summand},
};
use rustc_hash::FxHashMap;
use std::fmt::Write;

const FIELDS: &str = "engine/fields";
const SUMS: &str = "engine/sums";
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ABSENT: u8 = b'-';
const TOTAL_DIGITS: usize = 6;
/// One letter in 52 is the same by chance, so the field may show a little later than the step.
const STEPS_TO_FIND_THE_FIELD: u64 = 5;
const MOST_FIELDS_NAMED: usize = 6;

#[derive(Default)]
pub(crate) struct StateChecks {
    steps: u64,
    has_ended: bool,
    /// In the file's order.
    names: Vec<String>,
    places: FxHashMap<String, usize>,
    /// `None` for a field that the file has not named.
    known_parts: FxHashMap<Summand, Option<usize>>,
    /// As the file has them after the last step.
    letters: Vec<u8>,
    first_differing_step: Option<u64>,
    pub difference: Option<String>,
}

/// The world after one step, in the file's terms.
struct Sums {
    total: String,
    letters: Vec<u8>,
    /// Whether the file has named all that the world has.
    is_complete: bool,
}

impl StateChecks {
    /// No more steps are checked.
    pub fn end(&mut self) {
        self.has_ended = true;
    }

    #[inline]
    pub fn after_step(&mut self, recording: &Recording, cx: &Context) {
        if !TIME_TRAVEL.is_set() || self.has_ended || cx.has_failed() {
            return;
        }
        self.steps += 1;
        if recording.is_recording() {
            self.record(recording, cx);
        } else {
            self.compare(recording, cx);
        }
    }

    fn add_name(&mut self, name: &str) {
        self.places.insert(name.into(), self.names.len());
        self.names.push(name.into());
        self.letters.push(ABSENT);
        self.known_parts.retain(|_, place| place.is_some());
    }

    fn sums(&mut self, checksum: &Checksum) -> Sums {
        let mut sums = vec![None; self.names.len()];
        let mut total = 0_u64;
        let mut is_complete = true;
        for (part, sum) in checksum.summands() {
            total = total.wrapping_add(sum);
            match *self.known_parts.entry(part).or_insert_with(|| self.places.get(&part.name()).copied()) {
                // Two types can have one name.
                Some(place) => sums[place] = Some(sum.wrapping_add(sums[place].unwrap_or(0))),
                None => is_complete = false,
            }
        }
        let letter = |sum: Option<u64>| sum.map_or(ABSENT, |sum| LETTERS[(sum % LETTERS.len() as u64) as usize]);
        Sums { total: format!("{:06x}", total >> 40), letters: sums.into_iter().map(letter).collect(), is_complete }
    }

    fn record(&mut self, recording: &Recording, cx: &Context) {
        let Ok(checksum) = cx.checksum_for_replay() else { return self.end() };
        let named_before = self.names.len();
        let mut sums = self.sums(&checksum);
        if !sums.is_complete {
            for name in checksum.summands().map(|(part, _)| part.name()) {
                if !self.places.contains_key(&name) {
                    self.add_name(&name);
                }
            }
            sums = self.sums(&checksum);
        }
        let new_names = &self.names[named_before..];
        recording.record_or_replay(FIELDS, || (!new_names.is_empty()).then(|| new_names.join("\n")));

        let mut text = sums.total + ":";
        let mut unchanged = 0;
        for (&letter, &before) in sums.letters.iter().zip(&self.letters) {
            if letter == before {
                unchanged += 1;
                continue;
            }
            if unchanged > 0 {
                let _ = write!(text, "{}", std::mem::take(&mut unchanged));
            }
            text.push(letter.into());
        }
        recording.record_or_replay(SUMS, || Some(text));
        self.letters = sums.letters;
    }

    /// `None` if the text is damaged.
    fn read_letters(&mut self, text: &str) -> Option<()> {
        let mut place = 0_usize;
        let mut unchanged = 0_usize;
        for byte in text.bytes() {
            if byte.is_ascii_digit() {
                unchanged = unchanged.checked_mul(10)?.checked_add((byte - b'0').into())?;
            } else {
                place = place.checked_add(std::mem::take(&mut unchanged))?;
                *self.letters.get_mut(place)? = byte;
                place += 1;
            }
        }
        Some(())
    }

    /// The checks end where the file's do: in one of an earlier format, or with no file, at once.
    fn compare(&mut self, recording: &Recording, cx: &Context) {
        let read = |source| recording.record_or_replay::<String>(source, || None);
        for name in read(FIELDS).unwrap_or_default().lines() {
            self.add_name(name);
        }
        let Some(recorded) = read(SUMS) else { return self.end() };
        let Some((total, letters)) = recorded.split_once(':').filter(|(total, _)| total.len() == TOTAL_DIGITS) else {
            return self.end();
        };
        let (Some(()), Ok(checksum)) = (self.read_letters(letters), cx.checksum_for_replay()) else {
            return self.end();
        };
        let own = self.sums(&checksum);

        // A field that only one of the two builds has is no difference, but it spoils the total.
        let pairs = || self.letters.iter().zip(&own.letters).zip(&self.names);
        let has_same_fields = own.is_complete && pairs().all(|((&then, &now), _)| (then == ABSENT) == (now == ABSENT));
        let differing = pairs().filter(|&((&then, &now), _)| then != now && then != ABSENT && now != ABSENT);
        let fields = Vec::from_iter(differing.map(|(_, name)| format!("`{name}`")));
        if !fields.is_empty() || (has_same_fields && total != own.total) {
            self.first_differing_step.get_or_insert(self.steps);
        }
        let Some(step) = self.first_differing_step else { return };
        let mut difference = format!("the replay goes another way than its recording in step {step}");
        if !fields.is_empty() {
            let more = if fields.len() > MOST_FIELDS_NAMED { " and more" } else { "" };
            let _ = write!(difference, ", first in {}{more}", fields[..fields.len().min(MOST_FIELDS_NAMED)].join(", "));
        }
        if !fields.is_empty() || self.steps >= step + STEPS_TO_FIND_THE_FIELD {
            log::warn!("{difference}; either the game has changed, or it depends on something that is not recorded");
            self.end();
        }
        self.difference = Some(difference);
    }
}
