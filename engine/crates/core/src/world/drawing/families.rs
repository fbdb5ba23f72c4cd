//! Draws each component that has a [`GroupStyle`] as one picture with its descendants.

use crate::{
    graphics::{Canvas, MAX_GROUP_DEPTH, nested_too_deeply},
    world::{
        Component, Context, GroupStyle,
        components::DrawItem,
        hooks::ComponentHooks,
        parts::field::{FIELD_ONLY_PARTS, HookedPart, PartOf},
    },
};
use std::any::TypeId;

/// The default pass gets it from the types that need it, so that a game with none does not link it.
pub(crate) type DrawFamilies = fn(&Context, &mut Canvas, &[DrawItem]);

impl HookedPart for GroupStyle {
    fn add_hooks<C: Component>(hooks: &mut ComponentHooks<C>, _: PartOf<C, Self>) {
        hooks.table.draw_families = Some(|cx, canvas, items| cx.draw_families(canvas, items, None, 0));
    }
}

crate::register!(FIELD_ONLY_PARTS, name = "GroupStyle", value = TypeId::of::<GroupStyle>(), plugin = "engine");

/// An item on its way to its family.
#[derive(Clone, Copy)]
struct Member {
    /// The entry of its outermost ancestor that is a group, which may be itself.
    head: Option<u32>,
    place: usize,
    item: DrawItem,
}

impl Context {
    /// All the items lie within the group `outer`, which lies in `depth` others.
    fn draw_families(&self, canvas: &mut Canvas, items: &[DrawItem], outer: Option<u32>, depth: usize) {
        let members = self.gather_families(items, outer);
        let items = Vec::from_iter(members.iter().map(|member| member.item));
        let state = canvas.save();
        let mut left = &items[..];
        for family in members.chunk_by(|one, next| one.head == next.head) {
            let own = left.split_off(..family.len()).expect("each member has an item");
            match family[0].head {
                Some(_) if depth == MAX_GROUP_DEPTH => self.fail(nested_too_deeply()),
                Some(head) => self.draw_family(canvas, own, head, depth + 1),
                None => self.draw_items(canvas, &state, own),
            }
        }
    }

    /// Keeps the order, but that each family joins its first member.
    fn gather_families(&self, items: &[DrawItem], outer: Option<u32>) -> Vec<Member> {
        let types = &self.world.component_types;
        let is_group = |column: usize| types[column].hooks.draw_families.is_some();
        let member = |(place, &item): (usize, &DrawItem)| Member {
            head: self.world.components.outermost(item.entry, outer, is_group),
            place,
            item,
        };
        let mut members = Vec::from_iter(items.iter().enumerate().map(member));
        members.sort_by_key(|member| member.head);
        for family in members.chunk_by_mut(|one, next| one.head.is_some() && one.head == next.head) {
            let first = family[0].place;
            family.iter_mut().for_each(|member| member.place = first);
        }
        members.sort_by_key(|member| member.place);
        members
    }

    fn draw_family(&self, canvas: &mut Canvas, items: &[DrawItem], head: u32, depth: usize) {
        let store = &self.world.components;
        let slot = store.any_slot(store.handle(head));
        let Some(style) = slot.and_then(|slot| slot.borrow::<GroupStyle>()).map(|style| style.clone()) else { return };
        let draw = |canvas: &mut Canvas, items: &[DrawItem]| {
            canvas.scope(|canvas| self.draw_families(canvas, items, Some(head), depth));
        };
        style.show(canvas, |canvas| {
            let Some(place) = items.iter().position(|item| style.masks_children && item.entry == head) else {
                return draw(canvas, items);
            };
            let parent = &items[place..=place];
            let children = [&items[..place], &items[place + 1..]].concat();
            draw(canvas, parent);
            canvas.group().mask(|canvas| draw(canvas, parent)).show(|canvas| draw(canvas, &children));
        });
    }
}
