use super::{Registration, Scope};

/// A list that any crate can add to at compile time. [`#[registry]`](macro@crate::registry) declares one.
pub struct Registry<T: 'static> {
    unique: bool,
    entries: fn() -> Vec<&'static Option<Registration<T>>>,
}

impl<T> Registry<T> {
    #[doc(hidden)]
    pub const fn __new(unique: bool, entries: fn() -> Vec<&'static Option<Registration<T>>>) -> Self {
        Self { unique, entries }
    }

    /// The entries of every game in the program, in no fixed order.
    #[doc(hidden)]
    pub fn __all(&self) -> impl Iterator<Item = &'static Registration<T>> + use<T> {
        (self.entries)().into_iter().flatten()
    }

    pub(crate) fn select(&self, scope: &Scope) -> Vec<&'static Registration<T>> {
        scope.select(self.__all())
    }
}

/// A [`Registry`] whose type of entry is not known.
#[doc(hidden)]
pub trait AnyRegistry: Sync {
    fn is_unique(&self) -> bool;
    fn list(&self, name: &'static str, scope: &Scope) -> Vec<Discovered>;
}

impl<T> AnyRegistry for Registry<T> {
    fn is_unique(&self) -> bool {
        self.unique
    }

    fn list(&self, name: &'static str, scope: &Scope) -> Vec<Discovered> {
        Discovered::list(name, self.select(scope))
    }
}

/// One thing that discovery found: a row of the table that `ENGINE_LIST=1` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discovered {
    /// `"service"`, `"component"`, or the name of a plugin's registry.
    pub registry: &'static str,
    /// Its place there, from 0. For services, it is the order of their hooks.
    pub order: usize,
    /// Its name.
    pub name: &'static str,
    /// The crate that it is in, as code names it.
    pub crate_name: &'static str,
    /// The source file that it is in.
    pub file: &'static str,
    /// The line of its attribute.
    pub line: u32,
}

impl Discovered {
    pub(crate) fn list<T>(registry: &'static str, entries: Vec<&'static Registration<T>>) -> Vec<Self> {
        let describe = |(order, entry): (usize, &Registration<T>)| Self {
            registry,
            order,
            name: entry.name(),
            crate_name: entry.crate_name(),
            file: entry.file(),
            line: entry.line(),
        };
        entries.into_iter().enumerate().map(describe).collect()
    }

    /// A line for each, in columns under a heading.
    pub(crate) fn table(all: &[Self]) -> String {
        let cells = |it: &Self| {
            let place = format!("{}:{}", it.file, it.line);
            [it.registry.into(), it.order.to_string(), it.name.into(), it.crate_name.into(), place]
        };
        let heading = ["Registry", "Order", "Name", "Crate", "Place"].map(String::from);
        let rows: Vec<_> = std::iter::once(heading).chain(all.iter().map(cells)).collect();
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
        let line = |[registry, order, name, crate_name, place]: &[String; 5]| {
            format!("{registry:<a$}  {order:>b$}  {name:<c$}  {crate_name:<d$}  {place}\n")
        };
        rows.iter().map(line).collect()
    }
}

opaque_debug!(Registry<T>);
