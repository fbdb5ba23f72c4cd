//! A `#[stored]` type's version, in a field, in a waiting event, and on a component itself.

use super::*;
use engine::storage::{BackupReason, OldValue};

mod old {
    use crate::support::*;

    #[stored]
    #[derive(Clone)]
    pub struct Purse(pub u32);

    #[component(game = Town)]
    pub struct Guard {
        pub health: u8,
    }

    #[component(game = Town)]
    pub enum Door {
        Ajar(u8),
    }

    #[game(id = "town")]
    pub struct Town {
        pub purse: Purse,
        pub fame: u32,
    }

    #[hooks]
    impl Town {
        fn update(&self, cx: &Context) {
            cx.emit(Wage(2));
        }
    }

    #[stored]
    pub struct Wage(pub u32);
}

mod new {
    use super::OldValue;
    use crate::support::*;

    #[stored(version = 2, migrate = |old: &OldValue| Ok(Purse(old.read::<u32>()? * 100)))]
    #[derive(Clone, Default)]
    pub struct Purse(pub u32);

    #[stored(version = 2, migrate = |old: &OldValue| Ok(Salary(old.read::<u32>()? * 100)))]
    #[was("NewWage")]
    pub struct Salary(pub u32);

    #[stored]
    struct FirstGuard {
        health: u8,
    }

    #[component(game = Town)]
    #[stored(version = 2, migrate = from_first)]
    pub struct Guard {
        pub health: String,
    }

    fn from_first(old: &OldValue) -> engine::Result<Guard> {
        Ok(Guard { health: "♥".repeat(old.read::<FirstGuard>()?.health.into()) })
    }

    #[stored(version = 2, migrate = wider)]
    #[component(game = Town)]
    #[derive(Debug, PartialEq)]
    pub enum Door {
        Ajar(u8),
    }

    fn wider(old: &OldValue) -> engine::Result<Door> {
        let Door::Ajar(angle) = old.read()?;
        Ok(Door::Ajar(angle * 2))
    }

    fn nine() -> u8 {
        9
    }

    #[game(id = "town")]
    #[stored]
    #[derive(Default)]
    pub struct Town {
        pub purse: Purse,
        #[serde(default = "nine")]
        pub cats: u8,
        pub lives: u8,
    }

    #[hooks]
    impl Town {
        #[event]
        fn earn(&mut self, salary: &Salary) {
            self.purse.0 += salary.0;
        }
    }
}

#[test]
fn each_migrates_once_and_the_older_game_refuses_the_file() {
    let mut before = blind(old::Town { purse: old::Purse(5), fame: 3 });
    before.cx().add_component(old::Guard { health: 2 });
    before.cx().add_component(old::Door::Ajar(10));
    // Both releases are in this program, so the event must not find its old type.
    let first = saved(before.step()).replace("old::Wage", "NewWage");

    let mut after = blind(new::Town::default());
    load(&mut after, &first);
    assert_mentions(notes(), &["no longer has `fame`", "lacks `Town::lives`, which starts as zero"]);
    let second = saved(&mut after);
    let backups = after.service::<Storage>().snapshot_backups("slot");
    assert_eq!(backups[0].reason(), BackupReason::PartlyRead);
    assert_eq!(std::fs::read_to_string(backups[0].path()).unwrap(), first);
    for file in [&first, &second, include_str!("../../fixtures/town-2.snapshot")] {
        load(&mut after, file);
        assert_eq!(after.step().game().purse.0, 700);
        assert_eq!(after.game().cats, 9);
        assert_eq!(after.component::<new::Guard>().health, "♥♥");
        assert_eq!(*after.component::<new::Door>(), new::Door::Ajar(20));
    }
    load(&mut before, &second);
    assert_mentions(outcome(&mut before).unwrap_err(), &["a newer version of the game"]);
    assert_eq!(before.game().purse.0, 5);
    saved(&mut before);
    assert_eq!(before.service::<Storage>().snapshot_backups("slot")[0].reason(), BackupReason::Newer);
}
