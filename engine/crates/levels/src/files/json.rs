//! Reads Tiled's JSON, of any version, into the elements that its XML has.

use super::{
    budget::Budget,
    element::{Element, Place, Source},
};
use engine::{
    Result,
    plugin::{json, spelling::plain_letters},
};
use serde::Deserialize;
use serde_json_lenient::value::RawValue;
use std::{collections::BTreeMap, rc::Rc};

/// Values stay pieces of the text, which tells their lines.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

struct Converter<'a> {
    source: &'a Rc<Source>,
    budget: &'a mut Budget,
}

/// `tag` is for an old file, which does not say what it is.
pub(super) fn parse(source: &Rc<Source>, tag: &str, budget: &mut Budget) -> Result<Element> {
    let root: &RawValue = json::parse(&source.text).map_err(|error| source.blame(error))?;
    let mut converter = Converter { source, budget };
    if first_byte(root) == b'[' {
        let mut list = converter.blank(tag, root, 1)?;
        for item in converter.items(root)? {
            list.children.push(converter.element("objecttype", item, 2)?);
        }
        return Ok(list);
    }
    let mut element = converter.element(tag, root, 1)?;
    element.tag = element.word("type").unwrap_or_else(|| tag.into());
    Ok(element)
}

fn first_byte(value: &RawValue) -> u8 {
    value.get().as_bytes()[0]
}

impl Converter<'_> {
    fn place(&self, value: &RawValue) -> Place {
        self.source.place(value.get().as_ptr().addr() - self.source.text.as_ptr().addr())
    }

    fn read<'v, T: Deserialize<'v>>(&self, value: &'v RawValue, expected: &str) -> Result<T> {
        json::parse(value.get()).map_err(|_| {
            let start = String::from_iter(value.get().split_whitespace().take(20));
            self.place(value).fault(format_args!("{start:.20} is not {expected}"))
        })
    }

    fn fields<'v>(&self, value: &'v RawValue) -> Result<Fields<'v>> {
        self.read(value, "an object, in braces")
    }

    /// For the format's own names, which may be spelt as in a save.
    fn keys<'v>(&self, value: &'v RawValue) -> Result<Fields<'v>> {
        Ok(self.fields(value)?.into_iter().map(|(key, value)| (plain_letters(&key).collect(), value)).collect())
    }

    fn items<'v>(&self, value: &'v RawValue) -> Result<Vec<&'v RawValue>> {
        self.read(value, "a list, in brackets")
    }

    fn text(&self, value: &RawValue) -> Result<String> {
        if first_byte(value) == b'"' { self.read(value, "valid text") } else { Ok(value.get().into()) }
    }

    fn blank(&mut self, tag: &str, at: &RawValue, depth: usize) -> Result<Element> {
        Element::new(tag, self.place(at), depth, self.budget)
    }

    fn element(&mut self, tag: &str, value: &RawValue, depth: usize) -> Result<Element> {
        let mut element = self.blank(tag, value, depth)?;
        let fields = self.keys(value)?;
        let inner = depth + 1;
        for (key, &value) in &fields {
            let children = &mut element.children;
            match (&**key, first_byte(value)) {
                // Only a list with comments in it needs taking apart.
                ("data", b'[') if value.get().contains('/') => {
                    element.text = Vec::from_iter(self.items(value)?.into_iter().map(RawValue::get)).join(",");
                    element.text.insert(0, '[');
                }
                ("data", _) => element.text = self.text(value)?,
                ("layers" | "tilesets" | "objects" | "tiles" | "chunks" | "animation" | "propertytypes", b'[') => {
                    let tag = if key == "animation" { "frame" } else { key.trim_end_matches('s') };
                    for item in self.items(value)? {
                        let mut child = self.element(tag, item, inner)?;
                        if key == "layers" {
                            child.tag =
                                child.word("type").filter(|kind| kind != "tilelayer").unwrap_or_else(|| "layer".into());
                        }
                        children.push(child);
                    }
                }
                // Before Tiled 1.2, tiles and their properties were two objects by id.
                ("tiles" | "tileproperties", b'{') => {
                    let types = fields.get("tilepropertytypes").map(|types| self.fields(types)).transpose()?;
                    for (id, item) in self.fields(value)? {
                        let mut tile = if key == "tiles" {
                            self.element("tile", item, inner)
                        } else {
                            self.blank("tile", item, inner)
                        }?;
                        if key == "tileproperties" {
                            let types = types.as_ref().and_then(|types| types.get(&id).copied());
                            tile.children.push(self.properties(item, types, inner)?);
                        }
                        tile.set("id", id, self.budget)?;
                        children.push(tile);
                    }
                }
                ("useas" | "folders", b'[') => children.push(self.words(key, value, inner)?),
                ("properties" | "members", b'[' | b'{') => {
                    children.push(self.properties(value, fields.get("propertytypes").copied(), inner)?)
                }
                ("objectgroup" | "tileoffset" | "grid" | "tileset" | "object" | "text", b'{') => {
                    children.push(self.element(key, value, inner)?)
                }
                ("ellipse" | "point" | "capsule", b't') => children.push(self.blank(key, value, inner)?),
                ("polygon" | "polyline", b'[') => children.push(self.points(key, value, inner)?),
                ("image", b'"') => {
                    let mut image = self.blank(key, value, inner)?;
                    image.set("source", self.text(value)?, self.budget)?;
                    if let Some(color) = fields.get("transparentcolor") {
                        image.set("trans", self.text(color)?, self.budget)?;
                    }
                    children.push(image);
                }
                (_, b'[' | b'{' | b'n') => {}
                _ => element.set(key, self.text(value)?, self.budget)?,
            }
        }
        Ok(element)
    }

    fn words(&mut self, tag: &str, list: &RawValue, depth: usize) -> Result<Element> {
        let mut words = self.blank(tag, list, depth)?;
        for item in self.items(list)? {
            let mut word = self.blank("item", item, depth + 1)?;
            word.text = self.text(item)?;
            words.children.push(word);
        }
        Ok(words)
    }

    fn points(&mut self, tag: &str, list: &RawValue, depth: usize) -> Result<Element> {
        let mut text = String::new();
        for point in self.items(list)? {
            let point = self.keys(point)?;
            for (axis, separator) in [("x", ','), ("y", ' ')] {
                if let Some(number) = point.get(axis) {
                    text += &self.text(number)?;
                }
                text.push(separator);
            }
        }
        let mut shape = self.blank(tag, list, depth)?;
        shape.set("points", text, self.budget)?;
        Ok(shape)
    }

    /// A list of them. The members of a class, and any properties before Tiled 1.2, are an object by name instead.
    fn properties(&mut self, all: &RawValue, types: Option<&RawValue>, depth: usize) -> Result<Element> {
        let mut properties = self.blank("properties", all, depth)?;
        if first_byte(all) == b'[' {
            for item in self.items(all)? {
                properties.children.push(self.typed_value("property", item, depth + 1)?);
            }
            return Ok(properties);
        }
        let types = types.map(|types| self.fields(types)).transpose()?.unwrap_or_default();
        for (name, value) in self.fields(all)? {
            let mut property = self.value("property", value, types.get(&name).copied(), depth + 1)?;
            property.set("name", name, self.budget)?;
            property.set("untyped", "1", self.budget)?;
            properties.children.push(property);
        }
        Ok(properties)
    }

    fn typed_value(&mut self, tag: &str, item: &RawValue, depth: usize) -> Result<Element> {
        let fields = self.keys(item)?;
        let mut element = match fields.get("value") {
            Some(value) => self.value(tag, value, fields.get("type").copied(), depth)?,
            None => self.blank(tag, item, depth)?,
        };
        if let Some(name) = fields.get("name") {
            element.set("name", self.read::<String>(name, "a name, in quotes")?, self.budget)?;
        }
        if let Some(class) = fields.get("propertytype") {
            element.set("propertytype", self.text(class)?, self.budget)?;
        }
        Ok(element)
    }

    fn value(&mut self, tag: &str, value: &RawValue, kind: Option<&RawValue>, depth: usize) -> Result<Element> {
        let mut element = self.blank(tag, value, depth)?;
        let evident = match first_byte(value) {
            b'{' => "class",
            b'[' => "list",
            b't' | b'f' => "bool",
            b'"' | b'n' => "string",
            _ if value.get().parse::<i32>().is_ok() => "int",
            _ => "float",
        };
        element.set("type", kind.map_or(Ok(evident.into()), |kind| self.text(kind))?, self.budget)?;
        match first_byte(value) {
            b'{' => element.children.push(self.properties(value, None, depth + 1)?),
            b'[' => {
                for item in self.items(value)? {
                    element.children.push(match first_byte(item) {
                        b'{' => self.typed_value("item", item, depth + 1)?,
                        _ => self.value("item", item, None, depth + 1)?,
                    });
                }
            }
            b'n' => {}
            _ => element.set("value", self.text(value)?, self.budget)?,
        }
        Ok(element)
    }
}
