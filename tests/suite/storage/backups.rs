//! A file that was not wholly understood is never replaced without a copy.

use super::*;
use engine::storage::BackupReason::{self, *};

#[stored]
#[derive(Debug, Default, PartialEq)]
struct Best {
    score: u32,
}

fn file(data: &str) -> String {
    format!(r#"{{"format": 3, "version": 1, "data": {data}}}"#)
}

fn backups(storage: &Storage) -> Vec<(BackupReason, String)> {
    storage.backups("a").iter().map(|backup| (backup.reason(), fs::read_to_string(backup.path()).unwrap())).collect()
}

/// With and without loading it first.
#[track_caller]
fn assert_kept<T: Stored + Default>(text: &str, reason: BackupReason) {
    for loads in [true, false] {
        let test = holding(text);
        let storage = test.service::<Storage>();
        let value: T = if loads { storage.load_or_default("a") } else { T::default() };
        if reason != Damaged {
            assert_eq!(files(&storage), [("a.json".into(), text.into())], "loading leaves it in its slot");
        }
        storage.save("a", &value).unwrap();
        assert_eq!(backups(&storage), [(reason, text.into())]);
        assert!(storage.load::<T>("a").unwrap().is_some());
        assert_eq!(storage.slots(), ["a"]);
    }
}

#[test]
fn whatever_keeps_a_file_from_loading_the_game_can_start_afresh_and_the_file_is_kept() {
    #[stored]
    #[derive(Default)]
    enum Mode {
        #[default]
        Easy,
    }
    assert_kept::<Best>("{ cut", Damaged);
    assert_kept::<Best>(r#"{"format": 99}"#, Newer);
    assert_kept::<Best>(r#"{"version": 2, "data": {}}"#, Newer);
    assert_kept::<Best>(&file(r#"{"score": {"$version": 2, "$value": 1}}"#), Newer);
    assert_kept::<Second>(r#"{"version": 1, "data": 7}"#, Older(1));
    assert_kept::<Mode>(&file(r#""Nightmare""#), NotLoaded);
    assert_kept::<Best>(&file(r#"{"score": "many"}"#), NotLoaded);
    assert_kept::<Best>(&file(r#"{"score": 1, "score": 2}"#), NotLoaded);
}

#[test]
fn whatever_loading_passes_over_the_file_is_kept() {
    #[stored]
    #[derive(Default)]
    #[serde(tag = "kind")]
    enum Tagged {
        #[default]
        Nothing,
        Chest {
            gold: u32,
        },
        #[serde(other)]
        Unknown,
    }
    #[stored]
    #[derive(Default)]
    struct Odd {
        #[serde(flatten)]
        best: Best,
        #[serde(skip)]
        _cache: u32,
        distance: f32,
        counts: BTreeMap<u8, u8>,
    }
    assert_kept::<Best>(&file(r#"{"score": 1, "medal": "gold"}"#), PartlyRead);
    assert_kept::<Best>(r#"{"data": {"score": 1}, "note": "mine"}"#, PartlyRead);
    assert_kept::<Tagged>(&file(r#"{"kind": "Chest", "gold": 1, "gems": 2}"#), PartlyRead);
    assert_kept::<Tagged>(&file(r#"{"kind": "Mimic"}"#), PartlyRead);
    assert_kept::<Odd>(&file(r#"{"score": 1, "medal": "gold"}"#), PartlyRead);
    assert_kept::<Odd>(&file(r#"{"_cache": 5}"#), PartlyRead);
    assert_kept::<Odd>(&file(r#"{"counts": {"1": 1, "01": 2}}"#), PartlyRead);
    notes();
    assert_kept::<Odd>(&file(r#"{"distance": 16777217}"#), PartlyRead);
    assert_mentions(notes(), &["`distance` is 16777217 in the file, but its type makes that 16777216"]);
}

#[test]
fn a_file_that_was_understood_or_that_this_run_wrote_needs_no_copy() {
    let test = holding(r#"{"data": {"place": {"floor": 3.0}, "name": "A", /* mine */ }}"#);
    let storage = test.service::<Storage>();
    let save: Save = storage.load("a").unwrap().unwrap();
    for seed in 0..3 {
        storage.save("a", &Save { seed, name: save.name.clone(), ..Save::default() }).unwrap();
    }
    assert_eq!(files(&storage).len(), 1);
}

#[test]
fn a_good_file_is_kept_if_the_game_never_got_it_or_another_program_wrote_it() {
    let good = file(r#"{"score": 4242}"#);
    let test = holding(&good);
    let storage = test.service::<Storage>();
    let path = storage.folder().join("a.json");
    assert_eq!(storage.load_or_default::<Best>("a").score, 4242);
    // For a moment it cannot be read.
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    let best: Best = storage.load_or_default("a");
    fs::remove_dir(&path).and_then(|()| fs::write(&path, &good)).unwrap();
    storage.save("a", &best).unwrap();

    let from_another = file(r#"{"score": 7}"#);
    fs::write(&path, &from_another).unwrap();
    storage.save("a", &best).unwrap();
    assert_eq!(backups(&storage), [(Unread, from_another), (Unread, good)]);
}

#[test]
fn a_file_too_large_to_read_does_not_block_its_slot() {
    let test = holding("");
    let storage = test.service::<Storage>();
    fs::File::create(storage.folder().join("a.json")).unwrap().set_len(300 << 20).unwrap();
    assert_mentions(storage.load::<Best>("a").unwrap_err(), &["256 MiB"]);
    storage.save("a", &Best { score: 1 }).unwrap();
    assert_eq!(fs::metadata(storage.backups("a")[0].path()).unwrap().len(), 300 << 20);
}

#[test]
fn backups_are_bounded_and_those_of_one_reason_never_push_out_another() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    let replace = |text: String| {
        fs::write(storage.folder().join("a.json"), text).unwrap();
        storage.save("a", &Best::default()).unwrap();
    };
    let with_medal = |number: u32| file(&format!(r#"{{"medal": {number}}}"#));
    let plain = |number: u32| file(&format!(r#"{{"score": {number}}}"#));
    (1..=30).map(with_medal).for_each(replace);
    (0..30).map(|_| with_medal(30)).for_each(replace);
    (1..=30).map(plain).for_each(replace);
    let partly_read = [30, 29, 28, 27, 1].map(|number| (PartlyRead, with_medal(number)));
    let unread = [30, 29, 1].map(|number| (Unread, plain(number)));
    assert_eq!(backups(&storage), [&partly_read[..], &unread].concat());
    assert_eq!(files(&storage).len(), 9);
}

#[test]
fn a_second_file_of_an_older_version_does_not_replace_the_backup_of_the_first() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    for seed in [1, 2] {
        storage.save("a", &Save { seed, ..Save::default() }).unwrap();
        storage.save("a", &storage.load_or_default::<Second>("a")).unwrap();
    }
    let names = Vec::from_iter(files(&storage).into_iter().map(|(name, _)| name));
    assert_eq!(names, ["a.json", "a.newer-1.json", "a.version-1-2.json", "a.version-1.json"]);
}

#[test]
fn a_backup_can_be_restored_without_loss_and_deleted() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    storage.save("a", &Second { depth: 9 }).unwrap();
    storage.save("a", &Best { score: 5 }).unwrap();
    let newer = storage.backups("a").remove(0);
    assert_eq!((newer.slot(), newer.reason()), ("a", Newer));
    storage.restore_backup(&newer).unwrap();
    assert_eq!(storage.load("a").unwrap(), Some(Second { depth: 9 }));

    storage.delete_backup(&newer).unwrap();
    assert_eq!(storage.restore_backup(&newer).unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(storage.backups("a")[0].reason(), Displaced);
    storage.restore_backup(&storage.backups("a")[0]).unwrap();
    assert_eq!(storage.load("a").unwrap(), Some(Best { score: 5 }));
}

#[test]
fn deleting_keeps_only_a_file_that_the_game_could_not_show() {
    let test = holding(r#"{"format": 99}"#);
    let storage = test.service::<Storage>();
    storage.load::<Best>("a").unwrap_err();
    storage.delete("a").unwrap();
    storage.save("a", &Best { score: 5 }).unwrap();
    storage.delete("a").unwrap();
    assert_eq!(files(&storage), [("a.newer-1.json".into(), r#"{"format": 99}"#.into())]);
}

#[test]
fn slots_that_differ_in_letter_case_have_files_that_differ_on_every_system() {
    let folder = tempdir().unwrap();
    let start = || setup(Empty).options(small().data_folder(folder.path())).without_drawing().start();
    let slots = ["Bob", "bob", "BOB", "Ärger", "ärger"];
    for (slot, score) in slots.into_iter().zip(0..) {
        let test = start();
        assert_eq!(test.service::<Storage>().load::<Best>(slot).unwrap(), None);
        test.service::<Storage>().save(slot, &Best { score }).unwrap();
    }
    let test = start();
    let storage = test.service::<Storage>();
    let names = std::collections::BTreeSet::from_iter(files(&storage).into_iter().map(|(name, _)| name.to_lowercase()));
    assert_eq!(names.len(), slots.len());
    assert_eq!(storage.slots(), ["BOB", "Bob", "bob", "Ärger", "ärger"]);
    storage.delete("Bob").unwrap();
    let scores = slots.map(|slot| storage.load::<Best>(slot).unwrap().map(|best| best.score));
    assert_eq!(scores, [None, Some(1), Some(2), Some(3), Some(4)]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only there can a folder hold both files")]
fn two_such_slots_that_a_release_wrote_on_linux_both_open() {
    let test = holding(file(r#"{"score": 1}"#));
    let storage = test.service::<Storage>();
    fs::write(storage.folder().join("A.json"), file(r#"{"score": 2}"#)).unwrap();
    assert_eq!(["a", "A"].map(|slot| storage.load_or_default::<Best>(slot).score), [1, 2]);
}
