//! Edits a field of any type that can be stored, by editing what it would be stored as and reading that back.

use super::fields::{drag_speed, edit_text};
use crate::imgui::Ui;
use engine::plugin::{
    FieldInfo, FieldView, assets,
    tree::{Mark, Tree},
};
use serde_json_lenient::{self as json, Value};
use std::any::Any;

/// More items of a list or map, and more of a text, are left out.
const MAX_ROWS: usize = 200;
const MAX_TEXT_CHARS: usize = 2000;

pub(super) fn show(ui: &Ui, label: &str, value: &mut dyn Any, info: &'static FieldInfo) {
    if !info.can_be_looked_into() {
        return ui.text_disabled(label);
    }
    let Some(_open) = ui.tree_node(label) else { return };
    let _assets = assets::hold();
    let written = info.codec.and_then(|codec| Some((codec, json::to_value(codec.write(value).ok()?).ok()?)));
    let Some((codec, mut tree)) = written else {
        ui.text_wrapped(format!("{:.MAX_TEXT_CHARS$}", FieldView { info, value }.text().unwrap_or_default()));
        return ui.text_disabled("To edit it, put #[stored] on its type.");
    };
    // What does not fit the type, such as half the name of a variant, changes nothing.
    if edit_contents(ui, &mut tree)
        && let Ok(tree) = json::from_value::<Tree>(tree)
        && let Ok(mut edited) = codec.read(tree.root())
    {
        (codec.swap)(value, &mut *edited);
    }
}

/// True if it was changed.
fn edit_contents(ui: &Ui, value: &mut Value) -> bool {
    if value.get(Mark::VERSION).is_some()
        && let Some(content) = value.get_mut(Mark::VALUE)
    {
        return edit_contents(ui, content);
    }
    let rows: Vec<(String, &mut Value)> = match value {
        Value::Object(map) => map.iter_mut().take(MAX_ROWS + 1).map(|(key, item)| (key.clone(), item)).collect(),
        Value::Array(items) => {
            items.iter_mut().take(MAX_ROWS + 1).zip(0..).map(|(item, at)| (format!("{at}"), item)).collect()
        }
        plain => return edit(ui, "value", plain),
    };
    let mut is_changed = false;
    for (row, (key, item)) in rows.into_iter().enumerate() {
        if row == MAX_ROWS {
            ui.text_disabled("and more");
        } else {
            // A key may be the player's text, in which `##` would start an id.
            is_changed |= edit(ui, &format!("{}###{row}", key.replace(['#', '\0'], " ")), item);
        }
    }
    is_changed
}

fn edit(ui: &Ui, label: &str, value: &mut Value) -> bool {
    let is_vector = |items: &[Value]| (2..=4).contains(&items.len()) && items.iter().all(Value::is_f64);
    match value {
        Value::Bool(on) => ui.checkbox(label, on),
        Value::String(text) => {
            let before = text.clone();
            edit_text(ui, label, text);
            *text != before
        }
        Value::Number(number) if let Some(mut whole) = number.as_i64() => {
            let is_changed = ui.drag_config(label).speed(0.2).build(ui, &mut whole);
            is_changed.then(|| *value = whole.into()).is_some()
        }
        Value::Number(number) if let Some(mut real) = number.as_f64().filter(|_| number.is_f64()) => {
            let is_changed = ui.drag_config(label).speed(drag_speed(real.abs())).build(ui, &mut real);
            is_changed.then(|| *value = real.into()).is_some()
        }
        Value::Array(items) if is_vector(items) => {
            let mut parts = Vec::from_iter(items.iter().filter_map(Value::as_f64));
            let is_changed = ui.drag_config(label).build_array(ui, &mut parts);
            is_changed.then(|| *value = parts.into()).is_some()
        }
        _ if value.get(assets::HELD).is_some() => {
            ui.label_text(label, "an asset");
            false
        }
        Value::Array(_) | Value::Object(_) => ui.tree_node(label).is_some_and(|_open| edit_contents(ui, value)),
        Value::Null | Value::Number(_) => {
            ui.label_text(label, if value.is_null() { "None".into() } else { value.to_string() });
            false
        }
    }
}
