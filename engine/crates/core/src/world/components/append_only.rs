use std::cell::{Cell, OnceCell};

const FIRST_CHUNK: usize = 8;

/// A list that grows through a shared reference. Its items never move, and it keeps its memory when it is drained.
pub(crate) struct AppendOnly<T> {
    /// Each is twice as long as the one before.
    chunks: [OnceCell<Box<[OnceCell<T>]>>; 29],
    len: Cell<usize>,
}

impl<T> Default for AppendOnly<T> {
    fn default() -> Self {
        Self { chunks: Default::default(), len: Cell::new(0) }
    }
}

/// The chunk, and the place in it.
#[inline]
fn locate(index: usize) -> (usize, usize) {
    let chunk = (index / FIRST_CHUNK + 1).ilog2() as usize;
    (chunk, index + FIRST_CHUNK - (FIRST_CHUNK << chunk))
}

impl<T> AppendOnly<T> {
    pub fn len(&self) -> usize {
        self.len.get()
    }

    #[inline]
    pub fn push(&self, item: T) -> &T {
        let (chunk, place) = locate(self.len.replace(self.len() + 1));
        let cells = self.chunks[chunk].get_or_init(|| (0..FIRST_CHUNK << chunk).map(|_| OnceCell::new()).collect());
        cells[place].get_or_init(|| item)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        let (chunk, place) = locate(index);
        self.chunks[chunk].get()?[place].get()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.cells().map_while(OnceCell::get_mut)
    }

    pub fn drain_into(&mut self, list: &mut Vec<T>) {
        list.reserve(self.len.take());
        list.extend(self.cells().map_while(OnceCell::take));
        // Room for a steady trickle is kept. Room for a whole level that was added at once is given back.
        self.chunks[10..].iter_mut().for_each(|chunk| *chunk = OnceCell::new());
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut OnceCell<T>> {
        self.chunks.iter_mut().map_while(OnceCell::get_mut).flat_map(|chunk| chunk.iter_mut())
    }
}

impl<T> std::ops::Index<usize> for AppendOnly<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index came from this list")
    }
}
