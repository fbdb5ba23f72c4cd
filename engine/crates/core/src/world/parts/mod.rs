//! Parts: values that can be found across all types of component. Each is a marked field, or was added at run time.

pub(crate) mod added;
pub(crate) mod field;
pub(crate) mod nearby;
pub(crate) mod notices;
pub(crate) mod query;
