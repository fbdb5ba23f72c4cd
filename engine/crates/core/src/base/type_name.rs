//! Type names as a person writes them.

use std::fmt;

/// The name of a type, shown without its module paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeName<S = &'static str>(pub S);

impl TypeName {
    /// The name of `T`.
    pub fn of<T: ?Sized>() -> Self {
        Self(std::any::type_name::<T>())
    }
}

impl fmt::Display for TypeName<&str> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .split_inclusive(['<', '>', ',', ' ', '(', ')', '[', ']', '&'])
            .try_for_each(|path| f.write_str(path.rsplit("::").next().unwrap_or(path)))
    }
}

#[cfg(test)]
mod tests {
    use super::TypeName;

    #[test]
    fn module_paths_are_left_out_at_every_depth() {
        assert_eq!(TypeName::of::<Vec<(String, Option<u8>)>>().to_string(), "Vec<(String, Option<u8>)>");
        assert_eq!(TypeName::of::<dyn std::any::Any>().to_string(), "dyn Any");
    }
}
