//! Makes one crate of several, so that a re-export leads to the item itself.

use serde_json::{Map, Value};
use std::collections::HashMap;

/// Each crate gets a range of ids of its own, this long.
const IDS_PER_CRATE: u64 = 10_000_000;

/// The first crate stays the root.
pub fn merge(crates: &[Value]) -> Value {
    let first_ids = (0..).map(|number| number * IDS_PER_CRATE);
    let crates = Vec::from_iter(first_ids.zip(crates));

    let mut definitions = HashMap::new();
    for &(first_id, krate) in &crates {
        for (id, summary) in entries(&krate["paths"]).filter(|(_, summary)| summary["crate_id"] == 0) {
            definitions.insert(full_name(summary), first_id + id);
        }
    }

    let mut index = Map::new();
    let mut paths = Map::new();
    for &(first_id, krate) in &crates {
        let mut foreign = HashMap::new();
        for (id, summary) in entries(&krate["paths"]) {
            match definitions.get(&full_name(summary)) {
                Some(&definition) if summary["crate_id"] != 0 => _ = foreign.insert(id, definition),
                _ => _ = paths.insert((first_id + id).to_string(), summary.clone()),
            }
        }
        let new_id = |id| foreign.get(&id).copied().unwrap_or(first_id + id);
        for (id, item) in entries(&krate["index"]).filter(|(id, _)| !foreign.contains_key(id)) {
            let mut item = item.clone();
            for part in ["id", "inner", "links"] {
                renumber(&mut item[part], &new_id);
            }
            index.insert(new_id(id).to_string(), item);
        }
    }

    let mut merged = crates[0].1.clone();
    put_prelude_last(&mut index, &merged["root"]);
    merged["index"] = index.into();
    merged["paths"] = paths.into();
    merged
}

/// Of two paths of one length, the listing names an item by the one that comes first.
fn put_prelude_last(index: &mut Map<String, Value>, root: &Value) {
    let root = root.to_string();
    let mut items = index[&root]["inner"]["module"]["items"].as_array().expect("the root is a module").clone();
    items.sort_by_key(|id| index.get(&id.to_string()).is_some_and(|item| item["name"] == "prelude"));
    index[&root]["inner"]["module"]["items"] = items.into();
}

fn entries(table: &Value) -> impl Iterator<Item = (u64, &Value)> {
    let table = table.as_object().expect("rustdoc writes a table");
    table.iter().map(|(id, value)| (id.parse().expect("an id is a number"), value))
}

/// The same in every crate that names the item.
fn full_name(summary: &Value) -> String {
    format!("{} {}", summary["kind"], summary["path"])
}

/// Every number in these parts of an item is an id.
fn renumber(value: &mut Value, new_id: &dyn Fn(u64) -> u64) {
    match value {
        Value::Number(id) => *id = new_id(id.as_u64().expect("an id is a whole number")).into(),
        Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, new_id)),
        Value::Object(fields) => fields.values_mut().for_each(|field| renumber(field, new_id)),
        _ => {}
    }
}
