use std::cell::{Cell, OnceCell};

const FIRST_CHUNK: usize = 8;

/// A list that grows through a shared reference. Its items never move.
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

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.cells().map_while(OnceCell::get_mut)
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut OnceCell<T>> {
        self.chunks.iter_mut().map_while(OnceCell::get_mut).flat_map(|chunk| chunk.iter_mut())
    }
}

impl<T> std::ops::IndexMut<usize> for AppendOnly<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let (chunk, place) = locate(index);
        self.chunks[chunk].get_mut().and_then(|cells| cells[place].get_mut()).expect("the index came from this list")
    }
}

impl<T> std::ops::Index<usize> for AppendOnly<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index came from this list")
    }
}
