//! One game in six releases, whose saved types change in every way that the manual allows.

use crate::support::*;
use engine::{snapshots::*, storage::OldValue};
use std::{collections::BTreeMap, path::Path};

/// What a player has, in the units of the first release, whatever the types are. No value is 0, which is the default.
pub type Facts = BTreeMap<&'static str, u32>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Save,
    Snapshot,
}

/// One run of one release.
pub trait Run {
    fn facts(&self) -> Facts;
    fn set_facts(&mut self, facts: &Facts);
    /// After a failure the game is as new.
    fn load(&mut self, kind: Kind) -> bool;
    fn save(&mut self, kind: Kind);
}

pub struct Release {
    pub start: fn(&Path) -> Box<dyn Run>,
    pub fail_to_start: fn(&Path),
}

/// Each `fact: place * unit` says where a release keeps a fact.
macro_rules! release {
    ($($fact:ident: $($place:ident).+ * $unit:literal),*) => {
        #[game(id = "life")]
        #[derive(Default)]
        struct Game {
            save: Save,
            #[transient]
            lacks_an_asset: bool,
            #[transient]
            has_loaded: bool,
        }

        #[hooks]
        impl Game {
            fn initialize(&self, content: &Content) -> engine::Result {
                if self.lacks_an_asset { content.load::<Texture>("gone.png").map(drop) } else { Ok(()) }
            }

            fn unload_content(&self, storage: &Storage, timeline: &Timeline) -> engine::Result {
                if !self.lacks_an_asset {
                    return Ok(());
                }
                timeline.save("slot");
                storage.save("slot", &self.save)
            }

            #[event]
            fn note_outcome(&mut self, event: &TimelineEvent) {
                assert!(!matches!(event, TimelineEvent::NotSaved { .. }), "{event:?}");
                self.has_loaded = matches!(event, TimelineEvent::Loaded { .. });
            }
        }

        impl Run for TestGame<Game> {
            fn facts(&self) -> Facts {
                let save = &self.game().save;
                let mut facts = Facts::from([$((stringify!($fact), save.$($place).+.amount($unit))),*]);
                facts.retain(|_, value| *value != 0);
                facts
            }

            fn set_facts(&mut self, facts: &Facts) {
                let save = &mut self.game_mut().save;
                $(if let Some(value) = facts.get(stringify!($fact)) {
                    save.$($place).+ = Amount::of(value * $unit);
                })*
            }

            fn load(&mut self, kind: Kind) -> bool {
                self.game_mut().save = Save::default();
                if kind == Kind::Snapshot {
                    self.service::<Timeline>().load("slot");
                    return self.steps(2).game().has_loaded;
                }
                let Ok(Some(save)) = self.service::<Storage>().load("slot") else { return false };
                self.game_mut().save = save;
                true
            }

            fn save(&mut self, kind: Kind) {
                match kind {
                    Kind::Save => self.service::<Storage>().save("slot", &self.game().save).unwrap(),
                    Kind::Snapshot => self.service::<Timeline>().save("slot"),
                }
                self.steps(2);
            }
        }

        fn in_folder(folder: &Path, lacks_an_asset: bool) -> engine::Result<TestGame<Game>> {
            let game = Game { lacks_an_asset, ..Game::default() };
            setup(game).options(small().data_folder(folder)).without_drawing().try_start()
        }

        pub const RELEASE: Release = Release {
            start: |folder| Box::new(in_folder(folder, false).unwrap()),
            fail_to_start: |folder| assert!(in_folder(folder, true).is_err()),
        };
    };
}

/// The types that a fact is kept in.
trait Amount {
    fn of(value: u32) -> Self;
    fn value(&self) -> u32;

    fn amount(&self, unit: u32) -> u32 {
        assert_eq!(self.value() % unit, 0, "it is in another unit");
        self.value() / unit
    }
}

impl Amount for u32 {
    fn of(value: u32) -> Self {
        value
    }

    fn value(&self) -> u32 {
        *self
    }
}

impl Amount for String {
    fn of(value: u32) -> Self {
        format!("{value} g")
    }

    fn value(&self) -> u32 {
        self.strip_suffix(" g").map_or(0, |digits| digits.parse().unwrap())
    }
}

/// An enum of one or two variants, in a list, with a tag that makes serde copy it.
macro_rules! quests {
    ($($later:ident)?) => {
        #[stored]
        #[derive(Clone)]
        #[serde(tag = "kind")]
        pub enum Quest {
            Fetch { reward: u32 },
            $($later { reward: u32 },)?
        }

        impl Amount for Vec<Quest> {
            fn of(reward: u32) -> Self {
                $(if reward.is_multiple_of(3) {
                    return vec![Quest::$later { reward }];
                })?
                vec![Quest::Fetch { reward }]
            }

            fn value(&self) -> u32 {
                match self.first() {
                    Some(Quest::Fetch { reward } $(| Quest::$later { reward })?) => *reward,
                    None => 0,
                }
            }
        }
    };
}

mod first {
    use super::*;

    quests!();

    #[stored]
    #[derive(Clone, Default)]
    pub struct Purse {
        pub coins: u32,
    }

    #[stored]
    #[derive(Clone, Default)]
    pub struct Sword {
        pub weight: u32,
    }

    #[stored]
    #[derive(Clone, Default)]
    struct Save {
        gold: u32,
        purse: Purse,
        sword: Sword,
        quests: Vec<Quest>,
    }

    release!(gold: gold * 1, coins: purse.coins * 1, weight: sword.weight * 1, quest: quests * 1);
}

/// It adds a field and a variant.
mod second {
    use super::{first::*, *};

    quests!(Slay);

    #[stored]
    #[derive(Clone, Default)]
    struct Save {
        gold: u32,
        lives: u32,
        purse: Purse,
        sword: Sword,
        quests: Vec<Quest>,
    }

    release!(gold: gold * 1, lives: lives * 1, coins: purse.coins * 1, weight: sword.weight * 1, quest: quests * 1);
}

/// It renames a field, and adds one further in.
mod third {
    use super::{first::Purse, second::Quest, *};

    #[stored]
    #[derive(Clone, Default)]
    pub struct Sword {
        pub weight: u32,
        pub edge: u32,
    }

    #[stored]
    #[derive(Clone, Default)]
    struct Save {
        #[was("gold")]
        money: u32,
        lives: u32,
        purse: Purse,
        sword: Sword,
        quests: Vec<Quest>,
    }

    release!(
        gold: money * 1, lives: lives * 1, coins: purse.coins * 1, weight: sword.weight * 1, edge: sword.edge * 1,
        quest: quests * 1
    );
}

/// A field keeps its name and type, and changes its unit.
mod fourth {
    use super::{second::Quest, third::Sword, *};

    #[stored(version = 2, migrate = from_first)]
    #[derive(Clone, Default)]
    pub struct Purse {
        pub coins: u32,
    }

    fn from_first(old: &OldValue) -> engine::Result<Purse> {
        Ok(Purse { coins: old.read::<first::Purse>()?.coins * 100 })
    }

    #[stored]
    #[derive(Clone, Default)]
    struct Save {
        #[was("gold")]
        money: u32,
        lives: u32,
        purse: Purse,
        sword: Sword,
        quests: Vec<Quest>,
    }

    release!(
        gold: money * 1, lives: lives * 1, coins: purse.coins * 100, weight: sword.weight * 1, edge: sword.edge * 1,
        quest: quests * 1
    );
}

/// The whole save moves two fields into a new type. Its migration reads parts that have versions of their own.
macro_rules! nested_save {
    () => {
        #[stored]
        #[derive(Clone, Default)]
        struct Hero {
            money: u32,
            lives: u32,
        }

        #[stored]
        struct FlatSave {
            #[was("gold")]
            money: u32,
            #[serde(default)]
            lives: u32,
            purse: Purse,
            sword: Sword,
            quests: Vec<Quest>,
        }

        #[stored(version = 2, migrate = from_flat)]
        #[derive(Clone, Default)]
        struct Save {
            hero: Hero,
            purse: Purse,
            sword: Sword,
            quests: Vec<Quest>,
        }

        fn from_flat(old: &OldValue) -> engine::Result<Save> {
            let FlatSave { money, lives, purse, sword, quests } = old.read()?;
            Ok(Save { hero: Hero { money, lives }, purse, sword, quests })
        }
    };
}

/// It nests two fields, and gives another a new type.
mod fifth {
    use super::{fourth::Purse, second::Quest, *};

    #[stored(version = 2, migrate = from_number)]
    #[derive(Clone, Default)]
    pub struct Sword {
        pub weight: String,
        pub edge: u32,
    }

    fn from_number(old: &OldValue) -> engine::Result<Sword> {
        let third::Sword { weight, edge } = old.read()?;
        Ok(Sword { weight: Amount::of(weight), edge })
    }

    nested_save!();
    release!(
        gold: hero.money * 1, lives: hero.lives * 1, coins: purse.coins * 100, weight: sword.weight * 1,
        edge: sword.edge * 1, quest: quests * 1
    );
}

/// The unit changes again, in a type with a new name.
mod sixth {
    use super::{fifth::Sword, second::Quest, *};

    #[stored(version = 3, migrate = from_earlier)]
    #[derive(Clone, Default)]
    struct Wallet {
        coins: u32,
    }

    type Purse = Wallet;

    fn from_earlier(old: &OldValue) -> engine::Result<Wallet> {
        let factor = if old.version() == 1 { 1000 } else { 10 };
        Ok(Wallet { coins: old.read::<Wallet>()?.coins * factor })
    }

    nested_save!();
    release!(
        gold: hero.money * 1, lives: hero.lives * 1, coins: purse.coins * 1000, weight: sword.weight * 1,
        edge: sword.edge * 1, quest: quests * 1
    );
}

pub const FACTS: [&str; 6] = ["gold", "lives", "coins", "weight", "edge", "quest"];
pub const RELEASES: [Release; 6] =
    [first::RELEASE, second::RELEASE, third::RELEASE, fourth::RELEASE, fifth::RELEASE, sixth::RELEASE];
