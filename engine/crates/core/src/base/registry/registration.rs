use crate::base::sorting::sort_compactly;
use std::{any::TypeId, fmt, ops::Deref, panic::Location};

/// The plugin that the engine's own types and registrations belong to.
pub(crate) const ENGINE: &str = "engine";

/// One entry of a registry: a value, and where it was declared. It dereferences to the value.
pub struct Registration<T> {
    name: &'static str,
    module: &'static str,
    place: Place,
    game: Option<fn() -> TypeId>,
    value: T,
}

/// A file and a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(&'static str, u32);

impl Place {
    #[track_caller]
    pub fn of_caller() -> Self {
        let location = Location::caller();
        Self(location.file(), location.line())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1)
    }
}

impl<T> Registration<T> {
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        (module, file, line): (&'static str, &'static str, u32),
        game: Option<fn() -> TypeId>,
        value: T,
    ) -> Self {
        Self { name, module, place: Place(file, line), game, value }
    }

    /// The name of what was registered.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value, which it also dereferences to.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The path of the module that it is in, starting with its crate, or else the `plugin` that it names.
    pub fn module(&self) -> &'static str {
        self.module
    }

    /// The crate that it is in, as code names it, or else the `plugin` that it names.
    pub fn crate_name(&self) -> &'static str {
        self.module.split("::").next().unwrap_or_default()
    }

    /// The source file that it is in.
    pub fn file(&self) -> &'static str {
        self.place.0
    }

    /// The line of its attribute.
    pub fn line(&self) -> u32 {
        self.place.1
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }
}

impl<T> Deref for Registration<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> fmt::Display for Registration<T> {
    /// The name, file and line.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` ({})", self.name, self.place)
    }
}

/// Which registrations one game sees.
#[derive(Clone)]
pub struct Scope {
    pub(crate) game: TypeId,
    /// The names of crates, as code has them.
    pub(crate) left_out: Vec<String>,
}

impl Scope {
    /// In an order that depends on neither the linker nor the platform: by module, name and line.
    pub(crate) fn select<T>(
        &self,
        all: impl IntoIterator<Item = &'static Registration<T>>,
    ) -> Vec<&'static Registration<T>> {
        let is_wanted = |entry: &&Registration<T>| {
            entry.game.is_none_or(|game| game() == self.game)
                && !self.left_out.iter().any(|name| name == entry.crate_name())
        };
        let mut chosen: Vec<_> = all.into_iter().filter(is_wanted).collect();
        sort_compactly(&mut chosen, |entry| (entry.module, entry.name, entry.line()));
        chosen
    }
}

opaque_debug!(Registration<T>);
