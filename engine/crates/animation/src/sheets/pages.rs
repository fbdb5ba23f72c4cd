//! The textures of a sheet.

use engine::{graphics::Texture, plugin::graphics::TextureAsset};
use std::{cell::OnceCell, rc::Rc};

/// A chain that only grows, so that a page can be lent out while a reload adds more.
#[derive(Clone)]
pub(super) struct Pages(Rc<Page>);

struct Page {
    texture: Texture,
    next: OnceCell<Pages>,
}

impl Pages {
    pub fn new(first: Texture, others: impl IntoIterator<Item = Texture>) -> Self {
        let single = |texture| Self(Rc::new(Page { texture, next: OnceCell::new() }));
        let pages = single(first);
        others.into_iter().fold(&pages, |last, texture| last.0.next.get_or_init(|| single(texture)));
        pages
    }

    #[inline]
    pub fn first(&self) -> &Texture {
        &self.0.texture
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Texture> {
        std::iter::successors(Some(self), |pages| pages.0.next.get()).map(Self::first)
    }

    pub fn has_clones(&self) -> bool {
        Rc::strong_count(&self.0) > 1 || self.iter().any(Texture::has_clones)
    }

    pub fn replace_with(&self, fresh: &Self) {
        self.first().replace_with(fresh.first());
        match (self.0.next.get(), fresh.0.next.get()) {
            (Some(old), Some(new)) => old.replace_with(new),
            (None, Some(new)) => _ = self.0.next.set(new.clone()),
            (_, None) => {}
        }
    }
}
