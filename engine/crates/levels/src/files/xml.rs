//! Reads Tiled's XML into elements.

use super::{
    budget::Budget,
    element::{Element, Source},
};
use engine::Result;
use quick_xml::{Reader, escape::unescape, events::Event};
use std::{fmt::Display, rc::Rc};

pub(super) fn parse(source: &Rc<Source>, budget: &mut Budget) -> Result<Element> {
    let (mut reader, mut open) = (Reader::from_str(&source.text), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let place = source.place(reader.buffer_position() as usize);
        let damaged =
            |cause: &dyn Display| place.fault(format_args!("this is not valid XML ({cause}); save it again in Tiled"));
        match reader.read_event().map_err(|cause| damaged(&cause))? {
            Event::Start(start) => {
                let tag = String::from_utf8_lossy(start.local_name().into_inner());
                // A layer can be millions of these. They become a list of numbers, so they cost nothing more.
                let is_cell =
                    tag == "tile" && open.last().is_some_and(|parent| matches!(&*parent.tag, "data" | "chunk"));
                let budget = if is_cell { &mut Budget::default() } else { &mut *budget };
                let mut element = Element::new(&tag, place.clone(), open.len() + 1, budget)?;
                for attribute in start.attributes() {
                    let attribute = attribute.map_err(|cause| damaged(&cause))?;
                    // Not normalised, which would turn the line breaks of a property into spaces.
                    let value = String::from_utf8_lossy(&attribute.value);
                    let value = unescape(&value).map_err(|cause| damaged(&cause))?;
                    element.set(&String::from_utf8_lossy(attribute.key.0), value, budget)?;
                }
                open.push(element);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(cell), Some(parent)) if cell.tag == "tile" && matches!(&*parent.tag, "data" | "chunk") => {
                    parent.text.extend([cell.get("gid").unwrap_or("0"), ","]);
                }
                (Some(child), Some(parent)) => parent.children.push(child),
                (root, _) => return root.ok_or_else(|| damaged(&"it starts with an end tag")),
            },
            Event::Text(text) => add_text(&mut open, &String::from_utf8_lossy(&text)),
            Event::CData(text) => add_text(&mut open, &String::from_utf8_lossy(&text)),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", String::from_utf8_lossy(&name));
                add_text(&mut open, &unescape(&reference).map_err(|cause| damaged(&cause))?);
            }
            Event::Eof => return Err(place.fault("the file is cut short; save it again in Tiled")),
            _ => {}
        }
    }
}

fn add_text(open: &mut [Element], text: &str) {
    if let Some(innermost) = open.last_mut() {
        innermost.text.push_str(text);
    }
}
