//! Finds and reads the project that a map is in. A map does not name it.

use super::{
    Element,
    classes::{Classes, Usage},
};
use crate::files::builder::Builder;
use engine::{ErrorKind, Result, content::AssetFile, plugin::storage::AssetFiles};
use std::path::{Path, PathBuf};

const ENDING: &str = ".tiled-project";

/// Those of the nearest project, in the map's folder or in one above it.
pub(super) fn read_classes(builder: &mut Builder, map: &Path) -> Result<Classes> {
    let mut classes = Classes::default();
    let Some(project) = nearest_project(builder, map)? else {
        // It would not be shipped, so it must not count while the game is made either.
        if cfg!(debug_assertions)
            && map.is_relative()
            && let Some(outside) = projects_in(builder.file, Path::new("..")).first()
        {
            log::warn!(
                "{}: the classes of {} are not applied, since it lies outside the assets; move it into that folder",
                map.display(),
                outside.display()
            );
        }
        return Ok(classes);
    };
    let old_types = project.get("objecttypesfile").map(|name| project.place.path_of(name));
    for class in project.children.into_iter().filter(|child| child.word("type").as_deref() == Some("class")) {
        // Before Tiled 1.9 a class could only be the type of a property.
        let usages = match class.child("useas") {
            Some(list) => list.children.iter().filter_map(|item| Usage::named(&item.text)).collect(),
            None => vec![Usage::Property],
        };
        add_class(&mut classes, class, &usages);
    }
    if let Some(path) = old_types {
        add_object_types(&mut classes, builder, &path)?;
    }
    Ok(classes)
}

fn projects_in(file: &AssetFile, folder: &Path) -> Vec<PathBuf> {
    let names = file.names_in(folder).into_iter();
    // Hidden files are not shipped.
    names
        .filter(|name| name.to_lowercase().ends_with(ENDING) && !name.starts_with('.'))
        .map(|name| folder.join(name))
        .collect()
}

/// Of several in one folder, it is the first that lists the map's folder.
fn nearest_project(builder: &mut Builder, map: &Path) -> Result<Option<Element>> {
    for folder in map.ancestors().skip(1) {
        let mut first = None;
        for path in projects_in(builder.file, folder) {
            let project = builder.read(&path)?.parse("project", &mut builder.budget)?;
            let has_map = |listed: &Element| map.starts_with(project.place.path_of(&listed.text));
            if project.all("folders").flat_map(|list| &list.children).any(has_map) {
                return Ok(Some(project));
            }
            first.get_or_insert(project);
        }
        if first.is_some() {
            return Ok(first);
        }
    }
    Ok(None)
}

/// Up to Tiled 1.8, the classes of objects and tiles were in a file of their own. Tiled does without one that is gone.
fn add_object_types(classes: &mut Classes, builder: &mut Builder, path: &Path) -> Result {
    let source = match builder.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        outcome => outcome?,
    };
    for class in source.parse("objecttypes", &mut builder.budget)?.children {
        add_class(classes, class, &[Usage::Object, Usage::Tile]);
    }
    Ok(())
}

fn add_class(classes: &mut Classes, mut class: Element, usages: &[Usage]) {
    let mut members = Vec::new();
    for child in std::mem::take(&mut class.children) {
        match &*child.tag {
            "properties" => members.extend(child.children),
            "property" => members.push(child),
            _ => {}
        }
    }
    if let Some(name) = class.get("name") {
        classes.add(name, usages, members);
    }
}
