use super::{AssetFile, Content};
use crate::Result;
use std::{cell::RefCell, fmt, rc::Rc};

/// A cheap, cloneable handle to something that [`Content`] can load. For a type of your own, [`Decode`] is simpler.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be loaded",
    note = "load a `Data<{Self}>` if it is `#[stored]`, or implement `engine::content::Decode` for it and load a `Shared<{Self}>`"
)]
pub trait Asset: Clone + 'static {
    /// What is decoded, perhaps on another thread. That of the engine's own assets may change.
    type Data: Send + 'static;

    /// The slow part of loading: reads and parses the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not valid. The engine puts the file's path in front of the message.
    fn decode(file: &mut AssetFile) -> Result<Self::Data>;

    /// The part that runs on the game's thread. It may load other assets.
    ///
    /// # Errors
    ///
    /// If the asset cannot be made from the data, or another asset that it needs cannot be loaded.
    fn build(data: Self::Data, content: &Content) -> Result<Self>;

    /// What a later `load` of the same file gives. It is a clone, unless each user of the asset needs some state of its own.
    #[must_use]
    fn hand_out(&self) -> Self {
        self.clone()
    }

    /// Whether another clone exists. What only the cache holds is freed.
    fn is_shared(&self) -> bool;

    /// Makes every clone show what `fresh` holds, after the file has changed.
    fn reload(&self, fresh: Self);
}

/// A value of your own that is read from a file. Load it as a [`Shared`].
///
/// ```
/// use engine::content::{AssetFile, Content, Decode, Shared};
///
/// struct Dialogue(Vec<String>);
///
/// impl Decode for Dialogue {
///     fn decode(file: &mut AssetFile) -> engine::Result<Self> {
///         Ok(Self(file.text()?.lines().map(String::from).collect()))
///     }
/// }
///
/// fn count_lines(content: &Content) -> engine::Result<usize> {
///     Ok(content.load::<Shared<Dialogue>>("intro.txt")?.get().0.len())
/// }
/// ```
pub trait Decode: Send + Sized + 'static {
    /// Reads the value from the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not valid. The engine puts the file's path in front of the message.
    fn decode(file: &mut AssetFile) -> Result<Self>;
}

/// A handle to a value that is replaced when its file changes.
pub struct Shared<T>(Rc<RefCell<Rc<T>>>);

impl<T> Shared<T> {
    /// A handle to a value that comes from no file.
    pub fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(Rc::new(value))))
    }

    #[cfg(feature = "storage")]
    pub(crate) fn of(value: Rc<T>) -> Self {
        Self(Rc::new(RefCell::new(value)))
    }

    /// The value as it is now.
    pub fn get(&self) -> Rc<T> {
        self.0.borrow().clone()
    }

    #[cfg(feature = "storage")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(crate) fn has_clones(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    pub(crate) fn replace_with(&self, fresh: &Self) {
        self.0.replace(fresh.get());
    }
}

/// What can change in it is shared by all clones, so snapshots need not copy a field that only has one.
impl<T> std::panic::RefUnwindSafe for Shared<T> {}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl<T: Decode> Asset for Shared<T> {
    type Data = T;

    fn decode(file: &mut AssetFile) -> Result<T> {
        T::decode(file)
    }

    fn build(value: T, _: &Content) -> Result<Self> {
        Ok(Self::new(value))
    }

    fn is_shared(&self) -> bool {
        self.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.replace_with(&fresh);
    }
}
