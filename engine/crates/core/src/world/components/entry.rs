//! How a handle finds its component.

/// What a handle leads to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Entry {
    /// 0 while the entry is free.
    pub serial: u64,
    pub column: u32,
    pub index: u32,
    pub draw_order: i32,
}

/// Where a component is, until the next [`Store::apply_changes`].
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub column: usize,
    pub index: usize,
}
