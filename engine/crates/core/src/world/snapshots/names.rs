//! Finds the type that a file means, after types have been moved or renamed.

use crate::{
    Error, Result,
    base::{registry::ENGINE, type_name::TypeName},
    world::hooks::HookTable,
};
use std::borrow::Cow;

/// A type that the game has now.
pub(crate) struct Candidate {
    pub name: Cow<'static, str>,
    pub old_names: &'static [&'static str],
    /// Whether the running game has made one, which settles a tie.
    pub is_in_use: bool,
}

impl Candidate {
    pub fn of(hooks: &HookTable, is_in_use: bool) -> Self {
        Self { name: hooks.stored_name.clone(), old_names: hooks.snapshots.old_names, is_in_use }
    }
}

/// The format keeps the names under `engine::` for the engine's types. Its older files have module paths after that.
fn is_reserved(stored_name: &str) -> bool {
    stored_name.split("::").next() == Some(ENGINE)
}

/// Its place among the candidates, or `None` if the game no longer has it. `is_in_file` says which names the file has,
/// and `was_given_up` which old names the game that wrote it had already.
pub(crate) fn find(
    stored: &str,
    candidates: &[Candidate],
    is_in_file: &dyn Fn(&str) -> bool,
    was_given_up: &dyn Fn(&str) -> bool,
) -> Result<Option<usize>> {
    let short = TypeName(stored).to_string();
    let rank = |it: &Candidate| {
        let is_old =
            |name: &&str| stored.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"));
        let is_moved = || TypeName(&*it.name).to_string() == short;
        let old_name = it.old_names.iter().filter(|name| is_old(name) || **name == short).max_by_key(|name| name.len());
        let likeness = match old_name {
            _ if it.name == stored => usize::MAX / 2,
            // It was renamed after the file was written, so it comes before a new type that has taken its name.
            Some(name) if !was_given_up(name) && !is_in_file(&it.name) => usize::MAX / 2 + name.len(),
            Some(name) => 1 + name.len(),
            // A type of the game's that is gone must not become one of the engine's, or one that the file has too.
            None if is_reserved(&it.name) != is_reserved(stored) => return None,
            None if !is_in_file(&it.name) && is_moved() => 0,
            None => return None,
        };
        let common_modules =
            it.name.split("::").zip(stored.split("::")).take_while(|(one, other)| one == other).count();
        Some((likeness, common_modules, it.is_in_use))
    };
    let mut ranked = Vec::from_iter(candidates.iter().enumerate().filter_map(|(place, it)| Some((rank(it)?, place))));
    ranked.sort_unstable();
    match ranked[..] {
        [.., (second, other), (first, one)] if first == second => Err(Error::invalid(format!(
            "its `{stored}` could be `{}` or `{}`; put `#[was(\"{stored}\")]` on the right one",
            candidates[one].name, candidates[other].name
        ))),
        _ => Ok(ranked.last().map(|&(_, place)| place)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_name_comes_first_then_an_old_one_then_another_module() {
        let types: [(&str, &[_]); 6] = [
            ("game::a::Rock", &[]),
            ("game::b::Rock", &[]),
            ("game::Stone", &["old::Rock", "Boulder"]),
            ("game::new::Ship", &[]),
            ("engine::Group", &[]),
            ("game::Bag<game::new::Ship>", &[]),
        ];
        let all = types.map(|(name, old_names)| Candidate { name: name.into(), old_names, is_in_use: false });
        let found = |stored| find(stored, &all, &|_| false, &|_| true).map_err(|error| error.to_string());
        let stored = ["game::b::Rock", "game::old::Rock", "game::Boulder", "game::Ship", "game::Bag<game::Ship>"];
        assert_eq!(stored.map(found), [1, 2, 2, 3, 5].map(|place| Ok(Some(place))));
        assert_eq!(["game::Group", "game::BigBoulder"].map(found), [Ok(None), Ok(None)]);
        assert!(found("game::Rock").unwrap_err().contains(r#"#[was("game::Rock")]"#));
        assert_eq!(find("game::Rock", &all, &|name| name == "game::a::Rock", &|_| true).unwrap(), Some(1));
    }

    #[test]
    fn a_name_that_another_type_has_taken_means_the_type_that_had_it_when_the_file_was_written() {
        let types: [(&str, &[_]); 2] = [("game::Slime", &[]), ("game::SmallSlime", &["Slime"])];
        let all = types.map(|(name, old_names)| Candidate { name: name.into(), old_names, is_in_use: false });
        let found = |is_later_file| find("game::Slime", &all, &|_| false, &|_| is_later_file).unwrap();
        assert_eq!([false, true].map(found), [Some(1), Some(0)]);
    }
}
