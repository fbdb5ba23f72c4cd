use super::pages::Pages;
use engine::{
    Error, Result,
    content::Shared,
    graphics::{Canvas, DrawNineSlice, DrawSprite, Rect, Texture},
    plugin::{
        graphics::{PackedNineSlice, TrimmedSprite},
        storage::Failures,
    },
};
use glam::{UVec2, Vec2, uvec2};
use std::{fmt, sync::Arc, time::Duration};

/// One picture of a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SheetFrame {
    /// Where it is in the texture of its page.
    pub source: Rect,
    /// How long an animation shows it.
    pub duration: Duration,
    /// Which of the sheet's [pages](SpriteSheet::page) it is on.
    #[cfg_attr(feature = "serde", serde(default))]
    pub page: usize,
    /// The empty space that an atlas packer trimmed from its left (x) and top (y).
    #[cfg_attr(feature = "serde", serde(default))]
    pub trimmed_top_left: Vec2,
    /// The empty space that an atlas packer trimmed from its right (x) and bottom (y).
    #[cfg_attr(feature = "serde", serde(default))]
    pub trimmed_bottom_right: Vec2,
    /// The point of the untrimmed frame that is drawn at the position. It is the top left unless an atlas says otherwise.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pivot: Vec2,
    /// How many texels it has to a pixel: 2 in an atlas that was exported at twice the size. Only `source` is in texels.
    #[cfg_attr(feature = "serde", serde(default = "unscaled"))]
    pub scale: f32,
}

fn unscaled() -> f32 {
    1.0
}

impl SheetFrame {
    pub(super) const USUAL_DURATION: Duration = Duration::from_millis(100);

    pub(super) fn new(source: Rect, duration: Duration) -> Self {
        Self {
            source,
            duration,
            page: 0,
            trimmed_top_left: Vec2::ZERO,
            trimmed_bottom_right: Vec2::ZERO,
            pivot: Vec2::ZERO,
            scale: unscaled(),
        }
    }

    /// The same, as the part at `top_left` of a picture of the size `whole`.
    #[cfg(feature = "atlases")]
    pub(super) fn trimmed_from(self, whole: Vec2, top_left: Vec2) -> Self {
        let trimmed_bottom_right = whole - top_left - self.source.size() / self.scale;
        Self { trimmed_top_left: top_left, trimmed_bottom_right, ..self }
    }

    /// Its size before it was trimmed, which is the size that it is drawn at.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.trimmed_top_left + self.source.size() / self.scale + self.trimmed_bottom_right
    }
}

/// Frames that are shown in turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Animation {
    /// What [`Animator::play`](super::Animator::play) knows it by.
    pub name: String,
    /// Each frame's number in the sheet, and how long it is shown.
    pub frames: Vec<(usize, Duration)>,
    /// Whether it starts again, or stays on its last frame.
    pub looped: bool,
}

impl Animation {
    /// A loop of these frames.
    pub fn new(name: impl Into<String>, frames: impl IntoIterator<Item = usize>, frames_per_second: f32) -> Self {
        let duration =
            Duration::try_from_secs_f64(f64::from(frames_per_second).recip()).unwrap_or(Duration::from_secs(1));
        Self { name: name.into(), frames: frames.into_iter().map(|frame| (frame, duration)).collect(), looped: true }
    }

    /// The same, played once.
    #[must_use]
    pub fn once(self) -> Self {
        Self { looped: false, ..self }
    }

    /// How long one round takes.
    pub fn duration(&self) -> Duration {
        self.frames.iter().fold(Duration::ZERO, |sum, (_, duration)| sum.saturating_add(*duration))
    }

    /// The frame that shows this long after the start.
    pub fn frame_at(&self, time: Duration) -> usize {
        frame_at(self.frames.iter().copied(), self.looped, time).unwrap_or(0)
    }
}

/// Which of some timed frames shows this long after the start. `None` if there are none.
pub fn frame_at<T>(frames: impl Iterator<Item = (T, Duration)> + Clone, looped: bool, time: Duration) -> Option<T> {
    let whole = frames.clone().map(|(_, duration)| duration.as_nanos()).sum::<u128>();
    let (mut left, mut shown) =
        (if looped { time.as_nanos().checked_rem(whole).unwrap_or(0) } else { time.as_nanos() }, None);
    for (frame, duration) in frames {
        shown = Some(frame);
        let Some(rest) = left.checked_sub(duration.as_nanos()) else { break };
        left = rest;
    }
    shown
}

/// A named area of a frame, such as a hit box or a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slice {
    /// From the frame's top left.
    pub bounds: Rect,
    /// The part that stretches in a nine-slice, from the slice's top left.
    pub center: Option<Rect>,
    /// From the slice's top left.
    pub pivot: Option<Vec2>,
    /// Where a panel's content goes, from the slice's top left, if a libGDX atlas gives that as its `pad`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub content: Option<Rect>,
}

impl Slice {
    /// In an Aseprite file, a key with no centre has one of no size if another key has one.
    #[cfg(feature = "aseprite")]
    pub(super) fn of_key(bounds: Rect, center: Option<Rect>, pivot: Option<Vec2>) -> Self {
        Self { bounds, center: center.filter(|center| center.size() != Vec2::ZERO), pivot, content: None }
    }

    /// A whole frame as a nine-slice.
    #[cfg(feature = "atlases")]
    pub(super) fn panel(size: Vec2, center: Rect) -> Self {
        Self { bounds: Rect::from_top_left(Vec2::ZERO, size), center: Some(center), pivot: None, content: None }
    }

    #[cfg(feature = "atlases")]
    pub(super) fn inside_borders(size: Vec2, [left, right, top, bottom]: [f32; 4]) -> Rect {
        Rect::new(left, top, (size.x - left - right).max(0.0), (size.y - top - bottom).max(0.0))
    }
}

/// All the keys of a slice share it. With serde's feature `rc`, a game's own `Rc` would be stored as if it were not shared.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "String", into = "String"))]
pub(super) struct SliceName(pub Arc<str>);

impl From<String> for SliceName {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

impl From<SliceName> for String {
    fn from(name: SliceName) -> Self {
        name.0.to_string()
    }
}

#[derive(Clone, Default)]
#[doc(hidden)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct SheetData {
    pub(super) frames: Vec<SheetFrame>,
    pub(super) animations: Vec<Animation>,
    /// Each with its name, and the frame from which it holds.
    pub(super) slices: Vec<(SliceName, usize, Slice)>,
    /// The numbers of the frames.
    #[cfg_attr(feature = "storage", serde(default))]
    pub(super) names: std::collections::BTreeMap<String, usize>,
    /// Which frame of its sprite each frame is, as slices count. If it is empty, the two are the same.
    #[cfg_attr(feature = "storage", serde(default))]
    pub(super) numbers_in_sprite: Vec<usize>,
}

/// A texture with frames, animations and slices. Load it from an Aseprite file, an atlas or a GIF, or cut it from a grid. Clones are cheap.
///
/// ```
/// # use engine::prelude::*;
/// let strip = Texture::new(Image::new((64, 16), Color::WHITE)?);
/// let sheet = SpriteSheet::from_grid(strip, (16, 16))?.with_animation(Animation::new("run", 1..4, 10.0))?;
/// let mut animator = Animator::new(sheet);
/// animator.play("run")?;
/// assert_eq!(animator.frame(), 1);
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct SpriteSheet {
    pub(super) pages: Pages,
    pub(super) data: Shared<SheetData>,
}

impl SpriteSheet {
    /// Cuts a texture into cells, numbered along its rows.
    ///
    /// # Errors
    ///
    /// If a side of the cell is 0, or no cell fits in the texture.
    pub fn from_grid(texture: Texture, cell_size: impl Into<UVec2>) -> Result<Self> {
        Self::from_spaced_grid(texture, cell_size, 0, 0)
    }

    /// As [`from_grid`](Self::from_grid), with a margin around the grid and spacing between its cells.
    ///
    /// # Errors
    ///
    /// If a side of the cell is 0, or no cell fits in the texture beside the margin.
    pub fn from_spaced_grid(texture: Texture, cell_size: impl Into<UVec2>, margin: u32, spacing: u32) -> Result<Self> {
        let (cell, room) = (cell_size.into(), texture.size().as_uvec2().saturating_sub(UVec2::splat(margin)));
        if cell.min_element() == 0 || cell.cmpgt(room).any() {
            return Err(Error::invalid(format!(
                "no cell of {cell} fits in a texture of {}; check the cell size",
                texture.size()
            )));
        }
        let pitch = cell.saturating_add(UVec2::splat(spacing));
        let count = (room - cell) / pitch + 1;
        let corners = (0..count.y).flat_map(|y| (0..count.x).map(move |x| uvec2(x, y) * pitch + margin));
        let frame = |corner: UVec2| {
            SheetFrame::new(Rect::from_top_left(corner.as_vec2(), cell.as_vec2()), SheetFrame::USUAL_DURATION)
        };
        Ok(Self {
            pages: Pages::new(texture, []),
            data: Shared::new(SheetData { frames: corners.map(frame).collect(), ..SheetData::default() }),
        })
    }

    /// Adds an animation, or replaces the one with the same name.
    ///
    /// # Errors
    ///
    /// If the animation names a frame that the sheet does not have.
    pub fn with_animation(self, animation: Animation) -> Result<Self> {
        let mut data = SheetData::clone(&self.data.get());
        if let Some((frame, _)) = animation.frames.iter().find(|(frame, _)| *frame >= data.frames.len()) {
            let (name, count) = (&animation.name, data.frames.len());
            return Err(Error::invalid(format!(
                "the animation \"{name}\" has frame {frame}, but the sheet's {count} count from 0"
            )));
        }
        data.animations.retain(|other| other.name != animation.name);
        data.animations.push(animation);
        Ok(Self { data: Shared::new(data), ..self })
    }

    /// The picture that its frames are in. Of an atlas with several pages, it is the first.
    #[inline]
    pub fn texture(&self) -> &Texture {
        self.pages.first()
    }

    /// The texture of a page, counted from 0.
    #[inline]
    pub fn page(&self, index: usize) -> Option<&Texture> {
        self.pages.iter().nth(index)
    }

    /// The number of the frame that an atlas gives this name, with or without an ending such as ".png".
    ///
    /// # Errors
    ///
    /// If no frame has that name.
    pub fn frame_named(&self, name: &str) -> Result<usize> {
        use std::ops::Bound::{Included, Unbounded};
        let names = &self.data.get().names;
        let longer =
            names.range::<str, _>((Included(name), Unbounded)).take_while(|(known, _)| known.starts_with(name));
        let mut alike =
            longer.filter(|(known, _)| *known == name || known.rsplit_once('.').is_some_and(|it| it.0 == name));
        alike.next().map(|(_, &index)| index).ok_or_else(|| {
            let some = Vec::from_iter(names.keys().take(20));
            Error::invalid(format!("the sheet has no frame \"{name}\"; its {} names start with {some:?}", names.len()))
        })
    }

    /// The names that an atlas gives its frames, in alphabetical order.
    pub fn frame_names(&self) -> Vec<String> {
        self.data.get().names.keys().cloned().collect()
    }

    pub(crate) fn named_frames(&self) -> Vec<(String, usize)> {
        self.data.get().names.clone().into_iter().collect()
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.data.get().frames.len()
    }

    /// A frame, counted from 0.
    #[inline]
    pub fn frame(&self, index: usize) -> Option<SheetFrame> {
        self.data.get().frames.get(index).copied()
    }

    /// A copy of its animations: an Aseprite file's tags.
    pub fn animations(&self) -> Vec<Animation> {
        self.data.get().animations.clone()
    }

    /// A slice, as it is in a frame. `None` in a frame that it is hidden in.
    pub fn slice(&self, name: &str, frame: usize) -> Option<Slice> {
        let data = self.data.get();
        let number = data.numbers_in_sprite.get(frame).copied().unwrap_or(frame);
        let so_far = data.slices.iter().filter(|key| *key.0.0 == *name && key.1 <= number);
        let slice = so_far.max_by_key(|key| key.1)?.2;
        (slice.bounds.size().min_element() > 0.0).then_some(slice)
    }

    /// Stretches a slice of a frame over `area`, as [`Canvas::nine_slice`] does a texture.
    ///
    /// # Errors
    ///
    /// If the frame has no slice of that name with a centre.
    pub fn draw_nine_slice<'a>(
        &'a self,
        canvas: &'a mut Canvas,
        name: &str,
        frame: usize,
        area: Rect,
    ) -> Result<DrawNineSlice<'a>> {
        let (Some(packed), Some(Slice { bounds, center: Some(center), .. })) =
            (self.frame(frame), self.slice(name, frame))
        else {
            return Err(Error::invalid(format!(
                "frame {frame} has no slice \"{name}\" with a centre; make it a nine-slice in its editor"
            )));
        };
        let in_texture = |pixel: Vec2| packed.source.top_left() + (pixel - packed.trimmed_top_left) * packed.scale;
        // A packer may have trimmed the slice's edges away.
        let kept = |part: Rect| {
            let [first, last] =
                [part.top_left(), part.bottom_right()].map(|corner| packed.source.clamp_point(in_texture(corner)));
            Rect::from_corners(first, last)
        };
        let source = kept(bounds);
        let center = kept(center.translated(bounds.top_left())).translated(-source.top_left());
        let margins = [
            source.top_left() - in_texture(bounds.top_left()),
            in_texture(bounds.bottom_right()) - source.bottom_right(),
        ];
        let texture = self.page(packed.page).unwrap_or(self.texture());
        Ok(canvas.nine_slice(texture, center, area).source(source).packed(margins, packed.scale))
    }

    /// Draws a frame as a sprite, with its pivot at the position. One that is not there draws nothing.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn draw<'a>(&'a self, canvas: &'a mut Canvas, frame: usize, position: Vec2) -> DrawSprite<'a> {
        let frame = self.frame(frame).unwrap_or(SheetFrame::new(Rect::default(), Duration::ZERO));
        let sprite = canvas.sprite(self.page(frame.page).unwrap_or(self.texture()), position).source(frame.source);
        sprite.trimmed(frame.trimmed_top_left, frame.size(), frame.scale).origin(frame.pivot)
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "SpriteSheet({} frames)", self.frame_count())
    }
}
