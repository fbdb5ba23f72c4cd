//! Custom properties, and the defaults that classes give them.

use super::{
    Element, Tiled,
    classes::{Classes, Members, Usage},
};
use crate::{Properties, Property, files::budget::Budget};
use engine::{Result, graphics::Color};
use std::path::PathBuf;

const MAX_CLASS_DEPTH: usize = 32;

impl Tiled<'_, '_> {
    pub(super) fn own_properties(&mut self, owner: &Element) -> Result<Properties> {
        self.resolver().own(owner, None)
    }

    /// `user` is what has the class.
    pub(super) fn defaults_of(&mut self, class: &str, usage: Usage, user: &Element) -> Result<Properties> {
        let mut resolver = self.resolver();
        let mut properties = Properties::new();
        if let Some(members) = resolver.classes.find(class, usage) {
            resolver.add_defaults(&mut properties, members).map_err(|error| user.place.locate(error))?;
        }
        Ok(properties)
    }

    /// For a map, a layer or a tileset.
    pub(super) fn properties_with_defaults(&mut self, owner: &Element, usage: Usage) -> Result<Properties> {
        let mut properties = self.defaults_of(owner.get("class").unwrap_or_default(), usage, owner)?;
        properties.extend(self.own_properties(owner)?);
        Ok(properties)
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver { classes: &self.classes, budget: &mut self.builder.budget, depth: 0 }
    }
}

struct Resolver<'a> {
    classes: &'a Classes,
    budget: &'a mut Budget,
    /// How many classes the defaults that are being read lie in.
    depth: usize,
}

impl Resolver<'_> {
    fn own(&mut self, owner: &Element, members: Option<&Members>) -> Result<Properties> {
        let mut properties = Properties::new();
        for property in owner.all("properties").flat_map(|list| list.all("property")) {
            let name = property.get("name").unwrap_or_default();
            // In JSON a member's value has no type of its own.
            let member = members.filter(|_| property.get("untyped").is_some()).and_then(|members| members.get(name));
            properties.insert(name.into(), self.value(property, member.unwrap_or(property))?);
        }
        Ok(properties)
    }

    fn add_defaults(&mut self, properties: &mut Properties, members: &Members) -> Result {
        self.depth += 1;
        for (name, member) in members {
            if self.depth > MAX_CLASS_DEPTH {
                return Err(member.place.fault(format_args!(
                    "the member `{name:.40}` lies in more than {MAX_CLASS_DEPTH} classes; see that no class contains itself"
                )));
            }
            if !properties.contains_key(name) {
                self.budget.spend(member.weight())?;
                properties.insert(name.clone(), self.value(member, member)?);
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// `typed` says what type it has. A value that is left empty is its type's default.
    fn value(&mut self, property: &Element, typed: &Element) -> Result<Property> {
        // The object types of Tiled 1.8 have their own word for it.
        let key = if property.raw("default").is_some() { "default" } else { "value" };
        // Text of several lines is inside the element.
        let text = property.get(key).unwrap_or(&property.text);
        Ok(match typed.word("type").as_deref().unwrap_or("string") {
            "bool" => Property::Bool(property.flag(key, false)?),
            "int" => match property.precise(key)?.unwrap_or_default() {
                number if f64::from(number as i32) == number => Property::Int(number as i32),
                _ => return Err(property.wrong(key, "write a whole number of 32 bits, or make it a float")),
            },
            "float" => Property::Float(property.number(key, 0.0)?),
            "color" => Property::Color(property.color(key)?.unwrap_or(Color::TRANSPARENT)),
            "file" if text.is_empty() => Property::File(PathBuf::new()),
            "file" => Property::File(property.place.path_of(text)),
            "object" => Property::Object(property.whole(key)?),
            "class" => {
                let members = typed.get("propertytype").and_then(|name| self.classes.find(name, Usage::Property));
                let mut properties = self.own(property, members)?;
                if let Some(members) = members {
                    self.add_defaults(&mut properties, members)?;
                }
                Property::Class(properties)
            }
            "list" => Property::List(property.all("item").map(|item| self.value(item, item)).collect::<Result<_>>()?),
            _ => Property::Text(text.into()),
        })
    }
}
