//! The limits on what a map may take.

use crate::cells::{Cell, Cells};
use engine::{Error, Result, plugin::storage::Failures};
use glam::{IVec2, UVec2};

const MAX_LAYER_CELLS: u64 = 4096 * 4096;

const MAX_CELLS: u64 = 4 * MAX_LAYER_CELLS;

/// Of all that is read, unpacked and copied. A small file can name a large one, or a large template, many times.
const MAX_BYTES: u64 = 2 << 30;

pub(super) fn refuse_past(value: u64, limit: u64, what: &str) -> Result {
    if value > limit {
        return Err(Error::invalid(format!("it has {value} {what}, where the limit is {limit}; make it smaller")));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    bytes: u64,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result {
        self.bytes += bytes as u64;
        if self.bytes > MAX_BYTES {
            return Err(Error::invalid("with all that it names, the map takes more than the limit of 2 GiB; split it"));
        }
        Ok(())
    }

    /// Before the cells are read.
    pub fn claim_cells(&mut self, size: UVec2) -> Result<usize> {
        let count = u64::from(size.x) * u64::from(size.y);
        refuse_past(count, MAX_LAYER_CELLS, "cells in a layer")?;
        self.cells += count;
        refuse_past(self.cells, MAX_CELLS, "cells in all").map(|()| count as usize)
    }

    pub fn set_cell(&mut self, cells: &mut Cells, at: IVec2, cell: Cell) -> Result {
        let before = cells.bytes();
        cells.set(at, Some(cell));
        self.spend(cells.bytes() - before)
    }
}
