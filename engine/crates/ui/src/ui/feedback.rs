//! Shows the player what their input did: eased states, sounds, and the caret's place.

use super::{
    InputDevice, Role, WidgetState,
    caption::append,
    memory::{Gesture, Memory, Signal},
    text_cache::TextCache,
    tree::{Level, Tree},
};
use engine::{
    Context, Window,
    graphics::Rect,
    input::Keyboard,
    plugin::{
        Stepping,
        graphics::RectBounds,
        input::TakingKeys,
        platform::{TouchedField, WindowState},
    },
};

pub(super) fn give(tree: &mut Tree, old: &Tree, memory: &mut Memory, texts: &mut TextCache, cx: &Context) {
    let step = cx.time().real_elapsed().as_secs_f32() / tree.theme().ease_seconds.max(1e-6);
    let live = &memory.live;
    let shows_focus = matches!(memory.device, InputDevice::Keyboard | InputDevice::Gamepad);
    let has_presses = !live.presses.is_empty();
    for index in 0..tree.nodes.len() {
        let node = &tree.nodes[index];
        let (id, is_live) = (Some(node.id), !node.is_disabled && tree.is_active(node));
        let is_hit = memory
            .signals(node.id)
            .any(|signal| matches!(signal, Signal::Pressed | Signal::Stepped(_) | Signal::Dropped(_)));
        let is_edited = live.editor.as_ref().map(|editor| editor.field) == id
            || node.key_cap == Some(super::widgets::KeyCap::Mirror);
        // A press may go on beside a drop-down's list or the on-screen keyboard.
        let is_under_press = has_presses && !node.is_disabled && live.presses.iter().any(|press| press.over == id);
        let is_pointed_at = is_live && live.hovered == id || is_under_press && tree.is_within_reach(node);
        let states = [
            true,
            node.is_selected,
            is_pointed_at && (node.is_focusable || node.hears_drop && live.is_dragging()),
            is_live && shows_focus && memory.focus == id || is_edited || live.popup == id,
            has_presses && live.is_held_down(node.id),
            node.is_disabled && node.parent.is_none_or(|parent| !tree.nodes[parent].is_disabled),
        ];
        let before = node.previous.map(|index| &old.nodes[index].settled);
        let mut amounts = states.map(f32::from);
        if let Some(before) = before {
            amounts
                .iter_mut()
                .zip(before.amounts)
                .for_each(|(amount, from)| *amount = from + (*amount - from).clamp(-step, step));
        } else if node.level.is_some_and(|level| level >= Level::Modal) {
            // The first amount is how far a widget has appeared.
            amounts[0] = step.min(1.0);
        }
        // A press that is over within the step is still seen.
        if is_hit && node.role != Role::Slider {
            amounts[WidgetState::Pressed as usize] = 1.0;
        }
        #[cfg(feature = "audio")]
        if let Some(before) = before.filter(|before| before.states != states || !live.signals.is_empty()) {
            let mut entered: [bool; 6] = std::array::from_fn(|state| states[state] && !before.states[state]);
            entered[WidgetState::Pressed as usize] = is_hit;
            entered[WidgetState::Disabled as usize] = memory.has_signal(node.id, Signal::Refused);
            play_sound(tree, node, entered, cx);
        }
        (tree.nodes[index].settled.states, tree.nodes[index].settled.amounts) = (states, amounts);
    }
    let mut caret = follow_caret(tree, memory, texts);
    if std::mem::take(&mut memory.live.abandons_composition) {
        caret = None;
    }
    // An input method would learn the password and show it. Dead keys still have to work.
    let is_typing_password = memory.live.editor.as_ref().is_some_and(|editor| editor.is_secret());
    if is_typing_password || memory.idle_password_field(tree).is_some() {
        cx.built_in::<Keyboard>().notes().note_text_read();
        caret = None;
    }
    // A game may have set a caret of its own.
    if std::mem::replace(&mut memory.live.has_caret, caret.is_some()) || caret.is_some() {
        cx.built_in::<Window>().set_text_caret(caret.map(|caret| tree.on_canvas(caret)));
    }
    if tree.has_touch_keyboard {
        cx.built_in::<Window>().set_touched_field(touched_field(tree, memory));
    }
}

/// The field that a finger has opened, or will open if it lifts.
fn touched_field(tree: &Tree, memory: &Memory) -> Option<TouchedField> {
    let live = &memory.live;
    let edited = live.editor.as_ref().filter(|editor| !editor.has_keyboard).map(|editor| editor.field);
    let tapped = live.presses.iter().filter(|press| press.finger.is_some() && press.gesture == Gesture::Tap);
    let mut widgets = edited.into_iter().chain(tapped.map(|press| press.widget)).filter_map(|id| tree.find(id));
    let field = &tree.nodes[widgets.find(|&index| tree.nodes[index].role.is_field())?];
    let is_secret = field.role == Role::PasswordField;
    // The phone's Backspace makes the keyboard the device in use. A password has no caret to keep its box open.
    let is_by_finger = memory.device == InputDevice::Touch || is_secret && live.last_touch.is_some();
    is_by_finger.then(|| TouchedField { area: tree.on_canvas(field.bounds()), is_secret, is_open: edited.is_some() })
}

/// Of the states that a widget has entered, the last that has a sound is heard.
#[cfg(feature = "audio")]
fn play_sound(tree: &Tree, node: &super::tree::Node, entered: [bool; 6], cx: &Context) {
    let styles = node.styles(tree.theme());
    let sound_of = |state: usize| styles.iter().find_map(|style| (*style)?.looks[state].sound.as_ref());
    let sound = (0..entered.len()).rev().filter(|&state| entered[state]).find_map(sound_of);
    if let Some((sound, audio)) = sound.and_then(|sound| Some((sound, cx.get_service::<engine_audio::Audio>().ok()?))) {
        audio.play(sound);
    }
}

/// Scrolls the edited text to keep the caret in its box, and tells where an input method should show its choices.
fn follow_caret(tree: &mut Tree, memory: &mut Memory, texts: &mut TextCache) -> Option<Rect> {
    let editor = memory.live.editor.as_mut()?;
    let index = tree.find(editor.field)?;
    tree.nodes[index].value = tree.add_text(|out| append(out, &*editor));
    let field = &tree.nodes[index];
    let inside = tree.inside_control(field);
    let text = texts.field(tree, field, tree.text(field.value));
    let caret = text.caret(editor.composing().end);
    let has_caret_moved = std::mem::take(&mut editor.has_caret_moved);
    let has_keyboard = editor.has_keyboard;
    let composition_start = editor.composing().start;
    if field.role != Role::TextArea {
        let least = caret.x - inside.w;
        editor.scroll = editor.scroll.max(least).min(caret.x).min(text.set.size.x - inside.w).max(0.0);
    }
    let sideways = editor.scroll;
    if field.role == Role::TextArea && has_caret_moved {
        let wanted = field.settled.scroll.max((caret.bottom() - inside.h).ceil().into()).min(caret.top().into());
        let offset = wanted.min(field.settled.max_scroll).max(0.0);
        memory.scroll_mut(field.id).jump_to(offset);
        tree.nodes[index].settled.scroll = offset;
    }
    // The choices stay at the start of a composition. On X11, moving them in the middle of one can stall the input method.
    let field = &tree.nodes[index];
    let start = text.caret(composition_start).translated(text.set.origin(field, inside, sideways));
    let area = match field.role {
        Role::TextArea => Rect::from_top_left(inside.clamp_point(start.top_left()), glam::vec2(1.0, start.h)),
        _ => Rect::new(start.x.max(inside.x), inside.y, 1.0, inside.h),
    };
    (!has_keyboard).then(|| field.settled.transform.map_or(area, |transform| area.bounds_under(transform)))
}
