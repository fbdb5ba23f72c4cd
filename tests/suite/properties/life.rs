//! A game's whole life, with updates, returns to older releases, failed reads, damage, kills and failed starts. No value
//! that the player had is ever gone from the save folder, and none loads with another meaning.
//!
//! The model reads no file. It only knows the bytes that each save left, and what the player had then.

use super::{releases::*, *};
use std::{
    collections::{BTreeSet, HashMap},
    fs,
    path::PathBuf,
};

struct Life<'a> {
    random: &'a Random,
    folder: TempDir,
    kind: Kind,
    /// By a file's bytes: the release that wrote it, and what it holds.
    written: HashMap<Vec<u8>, (usize, Facts)>,
    /// What the player has saved, and not since changed by playing.
    owed: BTreeSet<(&'static str, u32)>,
    /// The bytes of damaged files, which someone might mend.
    damaged: Vec<Vec<u8>>,
    last_value: u32,
}

impl Life<'_> {
    fn slot(&self) -> PathBuf {
        self.folder.path().join(if self.kind == Kind::Save { "slot.json" } else { "slot.snapshot" })
    }

    fn paths(&self) -> Vec<PathBuf> {
        fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    /// One more backup could be past a bound, which has a test of its own.
    fn is_at_a_bound(&self) -> bool {
        let count = |word: &str| {
            self.paths().iter().filter(|path| path.file_name().unwrap().to_str().unwrap().contains(word)).count()
        };
        count("unread") >= 3
            || ["damaged", "newer", "version", "not-loaded", "partly-read"].into_iter().any(|word| count(word) >= 5)
    }

    fn assert_nothing_is_lost(&self) {
        let files = Vec::from_iter(self.paths().into_iter().map(|path| fs::read(path).unwrap()));
        let held = Vec::from_iter(files.iter().filter_map(|bytes| self.written.get(bytes)));
        for (fact, value) in &self.owed {
            assert!(held.iter().any(|(_, facts)| facts.get(fact) == Some(value)), "the {fact} {value} is gone");
        }
        assert!(self.damaged.iter().all(|bytes| files.contains(bytes)), "a damaged file is gone");
    }

    fn load(&self, run: &mut dyn Run, release: usize) {
        let in_slot = fs::read(self.slot()).ok().and_then(|bytes| self.written.get(&bytes));
        notes();
        let has_loaded = run.load(self.kind);
        let Some((writer, facts)) = in_slot else { return assert!(!has_loaded) };
        if *writer <= release {
            assert!(has_loaded, "release {release} cannot load a file of {writer}: {}", notes());
            assert_eq!(run.facts(), *facts, "release {release} misreads a file of {writer}");
        } else if has_loaded {
            for (fact, value) in run.facts() {
                assert_eq!(facts.get(fact), Some(&value), "release {release} misreads the {fact} of {writer}");
            }
            assert!(run.facts() == *facts || notes().contains("WARN"), "something was passed over silently");
        } else {
            assert!(self.slot().exists(), "a file of a newer release must stay in its slot");
        }
    }

    fn fail_to_read(&self, run: &mut dyn Run) {
        let Ok(bytes) = fs::read(self.slot()) else { return };
        fs::remove_file(self.slot()).and_then(|()| fs::create_dir(self.slot())).unwrap();
        assert!(!run.load(self.kind));
        fs::remove_dir(self.slot()).and_then(|()| fs::write(self.slot(), bytes)).unwrap();
    }

    /// No save can prevent this loss, so what only this file held is no longer owed.
    fn damage(&mut self) {
        let Ok(mut bytes) = fs::read(self.slot()) else { return };
        let Some((_, facts)) = self.written.get(&bytes) else { return };
        self.owed.retain(|(fact, value)| facts.get(fact) != Some(value));
        bytes.truncate(self.random.range(0..bytes.len() - 2));
        fs::write(self.slot(), &bytes).unwrap();
        self.damaged.push(bytes);
    }

    /// False if the game was killed.
    fn play_and_save(&mut self, run: &mut dyn Run, release: usize) -> bool {
        let before = run.facts();
        let mut changes = Facts::new();
        for fact in FACTS.into_iter().filter(|_| self.random.chance(0.4)) {
            self.last_value += 1;
            changes.insert(fact, self.last_value);
        }
        run.set_facts(&changes);
        let old_file = fs::read(self.slot());
        run.save(self.kind);
        let new_file = fs::read(self.slot()).unwrap();
        // Each write is atomic, so a kill leaves this: any backup made, the slot as it was, and a part of a temporary file.
        if let Ok(old_file) = old_file
            && self.random.chance(0.1)
        {
            fs::write(self.slot(), old_file).unwrap();
            fs::write(self.folder.path().join(".temporary-1"), &new_file[..new_file.len() / 2]).unwrap();
            return false;
        }
        let now = run.facts();
        self.owed.retain(|(fact, value)| before.get(fact) != Some(value));
        self.owed.extend(now.clone());
        self.written.insert(new_file, (release, now));
        true
    }

    fn run_once(&mut self, release: usize) {
        let mut run = (RELEASES[release].start)(self.folder.path());
        for round in 0..self.random.range(1..4) {
            match self.random.range(0..10) {
                0 => self.fail_to_read(&mut *run),
                1 => {}
                2..=5 if round > 0 => {}
                _ => self.load(&mut *run, release),
            }
            if self.is_at_a_bound() || !self.play_and_save(&mut *run, release) {
                return;
            }
            self.assert_nothing_is_lost();
        }
    }
}

#[test]
fn no_value_is_lost_and_none_changes_its_meaning() {
    let seeds = std::env::var("LIFE_SEEDS").map_or(60, |count| count.parse().unwrap());
    for_seeds(seeds, |random| {
        let mut life = Life {
            random,
            folder: tempdir().unwrap(),
            kind: if random.chance(0.5) { Kind::Save } else { Kind::Snapshot },
            written: HashMap::new(),
            owed: BTreeSet::new(),
            damaged: Vec::new(),
            last_value: 0,
        };
        let mut release = 0;
        for _ in 0..25 {
            match random.range(0..12) {
                _ if life.is_at_a_bound() => break,
                0..=2 => release = (release + random.range(1..3)).min(RELEASES.len() - 1),
                3 => release = random.range(0..=release),
                4 => life.damage(),
                5 => {
                    let before = fs::read(life.slot()).ok();
                    (RELEASES[release].fail_to_start)(life.folder.path());
                    assert_eq!(fs::read(life.slot()).ok(), before, "a failed start changed the save");
                }
                _ => life.run_once(release),
            }
            life.assert_nothing_is_lost();
        }
    });
}
