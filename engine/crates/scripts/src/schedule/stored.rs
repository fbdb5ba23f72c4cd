//! The scripts in a snapshot file, which another version of the game may read.

use super::{
    list::List,
    task::{Mode, Task, Timing},
};
use crate::machine::{Call, Definition, Frame, SCRIPTS, slot::AnySlot, turn::Moment};
use engine::{
    AnyHandle, Error,
    plugin::{assets::note_loss, snapshot_format::UnreadValue, storage::Failures, type_name::TypeName},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ListRecord<Text, Values> {
    format: u32,
    clock: Moment,
    last_id: u64,
    running: Vec<TaskRecord<Text, Values>>,
}

#[derive(Serialize, Deserialize)]
struct TaskRecord<Text, Values> {
    id: u64,
    #[serde(rename = "type")]
    owner_type: Text,
    script: Text,
    owner: AnyHandle,
    caller: Option<u64>,
    mode: Mode,
    arguments: Values,
    /// `None` if it has not begun.
    wait: Option<WaitRecord<Values>>,
}

#[derive(Serialize, Deserialize)]
struct WaitRecord<Values> {
    marks: [u64; 4],
    timing: Timing,
    kept: Values,
}

/// Some slots of a frame, by name.
enum Written<'a> {
    Arguments(&'a dyn Frame, &'static [&'static str]),
    Kept(&'a dyn Frame, &'static [(usize, &'static str)]),
}

struct WrittenSlot<'a>(&'a dyn AnySlot);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Arguments(frame, names) => serializer
                .collect_map(names.iter().enumerate().map(|(number, name)| (name, WrittenSlot(frame.slot(number))))),
            Self::Kept(frame, kept) => {
                serializer.collect_map(kept.iter().map(|&(number, name)| (name, WrittenSlot(frame.slot(number)))))
            }
        }
    }
}

impl Serialize for WrittenSlot<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.codec().serialize(&*self.0.value(), serializer)
    }
}

fn record_of(task: &Task) -> Option<TaskRecord<&'static str, Written<'_>>> {
    let Task { id, definition, owner, caller, mode, timing, place, .. } = *task;
    let frame = task.frame.as_deref()?;
    let wait = definition.wait_at(place).map(|wait| WaitRecord {
        marks: wait.marks,
        timing,
        kept: Written::Kept(frame, wait.kept),
    });
    let arguments = Written::Arguments(frame, definition.arguments);
    Some(TaskRecord {
        id,
        owner_type: (definition.owner)(),
        script: definition.names[0],
        owner,
        caller,
        mode,
        arguments,
        wait,
    })
}

pub(super) fn write<S: Serializer>(list: &List, serializer: S) -> Result<S::Ok, S::Error> {
    let running = list.living().filter_map(record_of).collect();
    ListRecord { format: FORMAT, clock: list.clock, last_id: list.last_id, running }.serialize(serializer)
}

type Unread = BTreeMap<String, UnreadValue>;

pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<List, D::Error> {
    let ListRecord { format, clock, last_id, running } = ListRecord::<String, Unread>::deserialize(deserializer)?;
    if format > FORMAT {
        return Err(de::Error::custom("its scripts are from a newer version of the engine; update the game"));
    }
    let ids = running.iter().map(|record| record.id).chain([last_id.saturating_add(1), 1 << 62]);
    if !ids.is_sorted_by(|id, next| id < next) || !(0..1 << 62).contains(&clock.nanos) {
        return Err(de::Error::custom("it is damaged: its scripts are out of order"));
    }
    let definitions = Vec::from_iter(SCRIPTS.__all().flat_map(|block| block.iter()).map(|definition| definition()));
    let mut list = List::of(Vec::new(), clock, last_id);
    for record in &running {
        // A caller that starts again, or is gone, no longer awaits it.
        let caller = match record.caller {
            Some(id) if let Some(index) = list.index_of(id).filter(|&index| list.tasks[index].place > 0) => Some(index),
            Some(_) => continue,
            None => None,
        };
        match (read_task(record, &definitions), caller) {
            (Ok(task), Some(caller)) => list.insert_callee(task, caller),
            (Ok(task), None) => list.insert(task),
            (Err(cause), caller) => {
                let name = format!("{}::{}", TypeName(&*record.owner_type), record.script);
                note_loss(format!("the script `{name}` has stopped, because {cause}"));
                if let Some(caller) = caller {
                    note_loss(format!(
                        "the script `{}` starts again, because it awaited `{name}`",
                        list.tasks[caller].definition
                    ));
                    list.start_again(caller);
                }
            }
        }
    }
    Ok(list)
}

fn read_task(record: &TaskRecord<String, Unread>, definitions: &[&'static Definition]) -> engine::Result<Task> {
    let definition = find_definition(record, definitions)?;
    let frame = (definition.new_frame)();
    fill(&*frame, definition.arguments.iter().copied().enumerate(), &record.arguments)?;
    let mut task =
        Task::new(record.id, Call { definition, frame: frame.clone(), runs_when_paused: false }, record.owner);
    task.mode = record.mode;
    let Some(wait) = &record.wait else { return Ok(task) };
    let found = find_wait(definition, wait.marks);
    match found
        .and_then(|number| fill(&*frame, definition.waits[number].kept.iter().copied(), &wait.kept).map(|()| number))
    {
        Ok(number) => (task.place, task.timing) = (number + 1, wait.timing),
        Err(cause) => {
            note_loss(format!("the script `{definition}` starts again, because {cause}"));
            task.frame = Some(definition.copy_of(&*frame, 0));
        }
    }
    Ok(task)
}

/// Its type may have moved to another module, and either may have been renamed.
fn find_definition(
    record: &TaskRecord<String, Unread>,
    all: &[&'static Definition],
) -> engine::Result<&'static Definition> {
    let named = || all.iter().copied().filter(|definition| definition.names.contains(&&*record.script));
    if let Some(same) = named().find(|definition| (definition.owner)() == record.owner_type) {
        return Ok(same);
    }
    let short = TypeName(&*record.owner_type).to_string();
    let was_so =
        |old: &&str| **old == short || record.owner_type.ends_with(&format!("::{old}")) || record.owner_type == **old;
    let mut moved =
        named().filter(|it| TypeName((it.owner)()).to_string() == short || it.owners_old_names.iter().any(was_so));
    match (moved.next(), moved.next()) {
        (Some(only), None) => Ok(only),
        _ => Err(Error::invalid(format!(
            "the game no longer has it; if it was renamed, put `#[was({:?})]` on it",
            record.script
        ))),
    }
}

/// Each mark that still fits a wait must fit the same one.
fn find_wait(definition: &Definition, marks: [u64; 4]) -> engine::Result<usize> {
    let fits =
        |number: &usize| definition.waits[*number].marks.iter().zip(marks).any(|(&own, mark)| own == mark && mark != 0);
    let mut fitting = (0..definition.waits.len()).filter(fits);
    match (fitting.next(), fitting.next()) {
        (Some(number), None) => Ok(number),
        _ => Err(Error::invalid("its code has changed too much to tell where it was waiting")),
    }
}

fn fill(frame: &dyn Frame, slots: impl Iterator<Item = (usize, &'static str)>, values: &Unread) -> engine::Result {
    for (number, name) in slots {
        let value =
            values.get(name).ok_or_else(|| Error::invalid(format!("it now needs `{name}`, which the file lacks")))?;
        let slot = frame.slot(number);
        slot.fill(slot.codec().read(value).map_err(|error| error.context(format_args!("`{name}` no longer fits")))?);
    }
    Ok(())
}
