//! A spell that is added to anything with a place, spreads to what is near, and is ended by a sent event.

use super::common::*;
use engine::{Added, Removed};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Wizard { at: Transform::at(ROOM.center()), seen: 0 });
    Ok(())
}

#[stored]
#[derive(Clone)]
struct Spell {
    steps_left: u32,
    caster: AnyHandle,
}

struct Faded(AnyHandle);

#[component]
struct Wizard {
    #[transform]
    at: Transform,
    seen: i64,
}

#[hooks]
impl Wizard {
    fn update(&mut self, random: &Random, this: &This, cx: &Context) {
        let spell = Spell { steps_left: random.range(1..40), caster: this.handle() };
        let targets = match next_change(random, 8, 3) {
            Some(0) => Vec::from_iter(cx.nearest::<Transform>(anywhere(random))),
            Some(1) => cx.within::<Spell>(anywhere(random), 40.0).into_iter().flat_map(|it| cx.nearest_to::<Transform>(it)).collect(),
            _ => Vec::new(),
        };
        for target in targets {
            cx.add_part(target, spell.clone());
        }
        cx.query(|owner: AnyHandle, spell: &mut Spell, at: Option<&Transform>| {
            self.seen += at.map_or(0, |at| at.position.x as i64 % 7);
            spell.steps_left = spell.steps_left.saturating_sub(1);
            if spell.steps_left == 0 {
                cx.send(spell.caster, Faded(owner));
            }
        });
    }

    #[event]
    fn end_spell(&self, faded: &Faded, cx: &Context) {
        cx.remove_part::<Spell>(faded.0);
    }

    #[event]
    fn count(&mut self, _: &Added<Spell>) {
        self.seen += 100;
    }

    #[event]
    fn discount(&mut self, _: &Removed<Spell>) {
        self.seen -= 99;
    }
}
