//! A widget that is disabled, covered or gone lets go of what it held.

use super::{
    Role,
    memory::{Drag, Gesture, Memory, Press},
    tree::{Id, Level, Pose, Tree},
};
use engine::{
    Context,
    input::Keyboard,
    plugin::{Stepping, input::TakingKeys},
};

/// Ends the editing and closes the drop-down. This comes before the tree is linked, since both have widgets of their own.
pub(super) fn close_overlays(tree: &mut Tree, memory: &mut Memory) {
    if let Some(drop_down) = memory.live.popup.take_if(|id| !is_uncovered_up_to(tree, *id, Level::Modal)) {
        // Its options may have been declared already.
        let drop_down = tree.find(drop_down);
        for root in &mut tree.roots {
            let popup = &mut tree.nodes[root.node];
            if root.level == Level::Popup && popup.parent == drop_down {
                root.is_frozen = true;
                popup.pose = Some(Pose { opacity: 0.0, ..Pose::default() });
            }
        }
    }
    if memory.live.editor.as_ref().is_some_and(|editor| !is_uncovered_up_to(tree, editor.field, Level::Popup)) {
        memory.stop_editing();
    }
}

/// Whether the widget is there and enabled, and nothing up to that level traps the input above it.
fn is_uncovered_up_to(tree: &Tree, id: Id, highest: Level) -> bool {
    let Some(index) = tree.find(id).filter(|&index| tree.is_enabled(index)) else { return false };
    let top = tree.lineage(index).last();
    let Some(own) = tree.roots.iter().find(|root| Some(root.node) == top && !root.is_frozen) else { return false };
    let mut traps = tree.roots.iter().filter(|root| root.level.traps() && root.level <= highest && !root.is_frozen);
    traps.all(|trap| (trap.level, trap.node) <= (own.level, own.node))
}

/// Whether a drop-down's list or the on-screen keyboard has come to lie where a press began.
fn is_under_overlay(tree: &Tree, press: &Press) -> bool {
    let is_active = |index: usize| tree.is_active(&tree.nodes[index]);
    tree.find(press.widget).is_some_and(|index| !is_active(index)) && tree.hit(press.start).is_some_and(is_active)
}

/// A link is known by its place in its label, so another may have taken that place.
fn leads_elsewhere(tree: &Tree, old: &Tree, id: Id) -> bool {
    fn target(tree: &Tree, id: Id) -> Option<&str> {
        let node = &tree.nodes[tree.find(id)?];
        (node.role == Role::Link).then(|| tree.text(node.value))
    }
    target(tree, id) != target(old, id)
}

/// Ends presses, drags, coasting and "press a key". A finger that has lost its widget does nothing until it lifts.
pub(super) fn release_holds(tree: &Tree, old: &Tree, memory: &mut Memory, cx: &Context) {
    let live = &mut memory.live;
    let holder = |id: Id| tree.find(id).map(|index| &tree.nodes[index]).filter(|node| tree.is_within_reach(node));
    let can_hold = |id: Id| holder(id).is_some_and(|node| !node.is_disabled);
    let is_still_offered = |drag: &Drag| {
        can_hold(drag.source) && holder(drag.source).is_some_and(|source| source.payload == Some(drag.payload))
    };
    let edited = live.editor.as_ref().map(|editor| editor.field);
    live.presses.retain(|press| {
        let is_held = match press.gesture {
            Gesture::Tap => can_hold(press.widget) && !leads_elsewhere(tree, old, press.widget),
            Gesture::Slide | Gesture::Thumb(_) => can_hold(press.widget),
            Gesture::Blocked => holder(press.widget).is_some(),
            Gesture::Select => edited == Some(press.widget),
            Gesture::Drag(drag, _) => is_still_offered(&drag),
            Gesture::Swipe(list) => can_hold(list),
        };
        is_held && !is_under_overlay(tree, press)
    });
    live.carried
        .take_if(|drag| !is_still_offered(drag) || !tree.is_usable(drag.source) || tree.stops(true).next().is_none());
    live.late_presses.retain(|&id| can_hold(id) && !leads_elsewhere(tree, old, id));
    for scroll in &mut memory.scrolls {
        if scroll.speed != 0.0 && !tree.is_usable(scroll.list) {
            scroll.speed = 0.0;
        }
    }
    if tree.waiting_row.or(old.waiting_row).is_some_and(|row| !tree.is_usable(row)) {
        let mut keyboard = cx.built_in::<Keyboard>();
        let notes = keyboard.notes_mut();
        notes.will_cancel_rebinding = !notes.is_before_format_3;
    }
}
