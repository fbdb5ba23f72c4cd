use super::{Filter, Image, Wrap, atlas::AtlasSlot, gl::GpuTexture, sampling::Sampling, target_pool::TargetState};
use crate::{Error, Result};
use glam::{UVec2, Vec2, Vec4};
use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
};

/// A picture that the canvas can draw. Clones are cheap and share it, with its filter, wrap and mipmaps.
///
/// A texture can be made anywhere, even before the game runs: it reaches the GPU when it is first drawn, and leaves
/// it when the last clone is dropped. Changing between textures costs nothing: those of up to 512 pixels a side share
/// an atlas, and one draw call reads 16 larger ones.
///
/// ```
/// # use engine::prelude::*;
/// let dot = Texture::new(Image::new((2, 2), Color::RED)?);
/// dot.set_filter(Filter::Nearest);
/// assert_eq!(dot.size(), vec2(2.0, 2.0));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture(pub(super) Rc<TextureState>);

/// What can change in it is shared by all clones, so snapshots need not copy a field that only has one.
impl std::panic::RefUnwindSafe for Texture {}

pub(super) struct TextureState {
    pub placement: Cell<Placement>,
    pub size: Cell<Vec2>,
    pub filter: Cell<Option<Filter>>,
    pub wrap: Cell<Wrap>,
    pub mipmaps: Cell<bool>,
    /// Whether the game has changed the pixels that it was made or loaded with.
    pub is_edited: Cell<bool>,
    pub normal_map: RefCell<Option<Texture>>,
    pub source: RefCell<Source>,
}

pub(super) enum Source {
    Pixels(Pixels),
    Target(TargetState),
}

pub(super) struct Pixels {
    pub image: Image,
    /// Counts changes, so that each copy on the GPU knows whether it is current.
    pub revision: u64,
    pub packed: Option<(AtlasSlot, u64)>,
    pub standalone: Option<(Rc<GpuTexture>, u64)>,
}

/// Where a texture was last found on the GPU.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// The rest holds while the batch has this key in the slot that `mode` names. 0 matches none.
    pub key: usize,
    /// Of the top left and the bottom right corner.
    pub uv: Vec4,
    pub uv_per_unit: Vec2,
    pub mode: u32,
    pub repeats: bool,
}

thread_local! {
    static CHANGES: Cell<u32> = const { Cell::new(0) };
}

impl Texture {
    /// A texture that shows the image.
    pub fn new(image: Image) -> Self {
        let size = image.size().as_vec2();
        Self::with_source(size, Source::Pixels(Pixels { image, revision: 1, packed: None, standalone: None }))
    }

    /// From four bytes a pixel, as [`Image::from_rgba`] takes them.
    ///
    /// # Errors
    ///
    /// As for [`Image::from_rgba`].
    pub fn from_rgba(size: impl Into<UVec2>, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        Image::from_rgba(size, rgba).map(Self::new)
    }

    /// From the bytes of an image file, as [`Image::decode`] takes them.
    ///
    /// # Errors
    ///
    /// As for [`Image::decode`].
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Image::decode(bytes).map(Self::new)
    }

    pub(super) fn with_source(size: Vec2, source: Source) -> Self {
        Self(Rc::new(TextureState {
            placement: Cell::default(),
            size: Cell::new(size),
            filter: Cell::default(),
            wrap: Cell::default(),
            mipmaps: Cell::default(),
            is_edited: Cell::default(),
            normal_map: RefCell::default(),
            source: RefCell::new(source),
        }))
    }

    /// The width and height at which it is drawn unless scaled.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.0.size.get()
    }

    /// Chooses the filter, in place of the game's `filter` option.
    pub fn set_filter(&self, filter: Filter) {
        self.0.filter.set(Some(filter));
        self.note_change();
    }

    /// Chooses what lies beyond the edge. A texture that repeats stays out of the atlas.
    pub fn set_wrap(&self, wrap: Wrap) {
        self.0.wrap.set(wrap);
        self.note_change();
    }

    /// Keeps smaller copies, so that it does not shimmer when drawn at under half its size. Such a texture stays out
    /// of the atlas. Render targets have none.
    pub fn set_mipmaps(&self, mipmaps: bool) {
        self.0.mipmaps.set(mipmaps);
        self.change(|_| ()).ok();
    }

    /// Gives it a normal map with the same layout, so that [lights](super::Canvas::light) bring out its relief. Red is
    /// to the right and green is up. It holds wherever the texture is drawn, also turned or flipped.
    pub fn set_normal_map(&self, normal_map: Option<&Texture>) {
        self.0.normal_map.replace(normal_map.filter(|&other| other != self).cloned());
        self.note_change();
    }

    /// Changes the pixels in place, or replaces the image with one of another size. What has been drawn keeps the old
    /// pixels.
    ///
    /// # Errors
    ///
    /// If this is a render target's texture, or if it is called again from inside `edit`.
    pub fn update(&self, edit: impl FnOnce(&mut Image)) -> Result {
        self.change(edit)?;
        self.0.is_edited.set(true);
        Ok(())
    }

    fn change(&self, edit: impl FnOnce(&mut Image)) -> Result {
        let mut source = self.0.source.try_borrow_mut().map_err(|_| Error::msg("the texture is being updated"))?;
        let Source::Pixels(pixels) = &mut *source else {
            return Err(Error::msg("a render target has no image to update; draw into it with a pass"));
        };
        edit(&mut pixels.image);
        pixels.revision += 1;
        self.0.size.set(pixels.image.size().as_vec2());
        self.note_change();
        Ok(())
    }

    fn note_change(&self) {
        self.0.placement.take();
        CHANGES.set(CHANGES.get().wrapping_add(1));
    }

    /// A number that changes whenever the look of any of this thread's textures does.
    pub(crate) fn changes_so_far() -> u32 {
        CHANGES.get()
    }

    /// A copy of the pixels. A render target has none here: see [`Graphics::read`](super::Graphics::read).
    pub fn to_image(&self) -> Option<Image> {
        match &*self.0.source.try_borrow().ok()? {
            Source::Pixels(pixels) => Some(pixels.image.clone()),
            Source::Target(_) => None,
        }
    }

    #[cfg(feature = "storage")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(crate) fn has_clones(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    pub(crate) fn replace_with(&self, fresh: &Self) {
        if let Some(fresh) = fresh.to_image() {
            self.change(|image| *image = fresh).ok();
            self.0.is_edited.set(false);
        }
    }

    pub(super) fn sampling(&self, default_filter: Filter) -> Sampling {
        let filter = self.0.filter.get().unwrap_or(default_filter);
        Sampling { filter, wrap: self.0.wrap.get(), mipmaps: self.0.mipmaps.get() }
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::new(image)
    }
}

/// Two textures are equal if one is a clone of the other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({} x {})", self.size().x, self.size().y)
    }
}
