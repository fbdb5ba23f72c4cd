use super::{
    Asset, AssetFile, Loading, Progress,
    files::{Files, normalized},
    loading::{BackgroundLoad, Worker},
    stored_paths,
    watch::{POLL_INTERVAL, Watch},
};
use crate::{
    Context, Error, ErrorKind, GameInfo, GameTime, InputAdvanced, Result, app::MovedAssets, graphics::Graphics, hooks,
    order, platform::install, replay::Recording, service,
};
use web_time::Instant;

use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, OnceCell, RefCell},
    path::{Path, PathBuf},
    rc::{Rc, Weak},
    sync::Arc,
    time::Duration,
};

/// An asset that nothing holds is freed after one or two of these, so that `load` in every frame stays cheap.
const TIME_BETWEEN_SWEEPS: Duration = Duration::from_millis(990);

/// The event that an asset's file changed, and that its handles show the new one. Only debug builds watch files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetReloaded {
    /// The path that it was loaded by.
    pub path: PathBuf,
}

/// The service that loads assets, and keeps each for as long as something holds it.
///
/// A relative path is looked up in `assets` beside the executable, then in `assets` in the game's package, whatever the
/// working directory. `#[game(embed_assets)]` puts the latter into the executable, and `cargo engine ship --pack`
/// into one file beside it.
///
/// ```
/// # use engine::prelude::*;
/// #[component]
/// struct Ship(Texture);
///
/// #[hooks]
/// impl Ship {
///     fn new(content: &Content) -> engine::Result<Self> {
///         Ok(Self(content.load("ship.png")?))
///     }
/// }
/// ```
#[service(order = order::EARLY, transient, plugin = "engine")]
pub struct Content {
    files: Arc<Files>,
    pub(super) graphics: Graphics,
    cache: Rc<RefCell<FxHashMap<Rc<Path>, Vec<Entry>>>>,
    /// Each old path, and where that is now.
    moved: MovedAssets,
    /// Whether its paths come from a save or a snapshot, which may be a stranger's.
    takes_stored_paths: bool,
    worker: OnceCell<Worker>,
    pending: RefCell<Vec<Finish>>,
    in_flight: RefCell<InFlight>,
    progress: Cell<Progress>,
    since_sweep: Duration,
    last_poll: Instant,
}

/// Each is a `BackgroundLoad` of that type.
type InFlight = FxHashMap<(PathBuf, TypeId), Weak<dyn Any>>;

/// True once its load is over.
type Finish = Box<dyn FnMut(&Content, &Recording) -> bool>;

/// One file, loaded as one type.
struct Entry {
    asset: Rc<dyn Cached>,
    watch: Watch,
    recently_used: bool,
}

trait Cached: Any {
    fn is_held(&self) -> bool;
    fn load_again(&self, content: &Content, file: &mut AssetFile) -> Result;
}

impl<T: Asset> Cached for T {
    fn is_held(&self) -> bool {
        self.is_shared()
    }

    fn load_again(&self, content: &Content, file: &mut AssetFile) -> Result {
        content.build::<T>(decode::<T>(file), file).map(|fresh| self.reload(fresh))
    }
}

fn decode<T: Asset>(file: &mut AssetFile) -> Result<T::Data> {
    Error::decoding(|| T::decode(file))
}

impl Content {
    /// Content from another folder, to add in `configure`. A relative one is taken from the working directory now.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        Self::from_files(Files::new(vec![std::path::absolute(folder).unwrap_or_else(|_| folder.into())], &[]))
    }

    fn from_files(files: impl Into<Arc<Files>>) -> Self {
        Self {
            files: files.into(),
            graphics: Graphics(None),
            cache: Rc::default(),
            moved: &[],
            takes_stored_paths: false,
            worker: OnceCell::new(),
            pending: RefCell::default(),
            in_flight: RefCell::default(),
            progress: Cell::default(),
            since_sweep: Duration::ZERO,
            last_poll: Instant::now(),
        }
    }

    /// A second way to the same files and loaded assets.
    pub(crate) fn share(&self) -> Self {
        let cache = self.cache.clone();
        Self { graphics: self.graphics.share(), cache, moved: self.moved, ..Self::from_files(self.files.clone()) }
    }

    pub(crate) fn for_stored_paths(&self) -> Self {
        Self { takes_stored_paths: true, ..self.share() }
    }

    /// The path of each loaded `T` that a stored file may name, with what `key` gives for it.
    #[cfg(feature = "storage")]
    pub(crate) fn paths_by<T: 'static>(&self, key: fn(&T) -> usize) -> Vec<(usize, Rc<Path>)> {
        let mut paths = Vec::new();
        for (path, entries) in &*self.cache.borrow() {
            let asset = entries.iter().find_map(|entry| (&*entry.asset as &dyn Any).downcast_ref());
            if let Some(asset) = asset.filter(|_| stored_paths::is_inside(path)) {
                paths.push((key(asset), path.clone()));
            }
        }
        paths.shrink_to_fit();
        paths
    }

    /// Loads an asset, or gives another handle to it if it is loaded.
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such file, or else the error from reading, decoding or
    /// building it. The message names the path and the cause.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T> {
        if self.takes_stored_paths {
            return self.load_stored(path.as_ref());
        }
        // As it was written first, so that loading in every frame allocates nothing.
        if let Some(asset) = self.cached(path.as_ref()) {
            return Ok(asset);
        }
        let mut file = self.open(path.as_ref());
        match self.cached(&file.path) {
            Some(asset) => Ok(asset),
            None => self.finish(decode::<T>(&mut file), file),
        }
    }

    fn load_stored<T: Asset>(&self, stored: &Path) -> Result<T> {
        let path = stored_paths::present_place(stored, self.moved);
        // The game has chosen to load this one, wherever it is.
        if let Some(asset) = self.cached(&path) {
            return Ok(asset);
        }
        stored_paths::refuse_if_outside(stored)?;
        let outcome: Result<T> = cfg_select! {
            feature = "storage" => crate::io::storage::findings::suspended(|| self.share().load(&path)),
            _ => self.share().load(&path),
        };
        outcome.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new(
                error.kind(),
                format!("{error}; if it has moved, say so in the game's option `moved_assets`"),
            ),
            _ => error,
        })
    }

    #[cfg(feature = "storage")]
    pub(crate) fn stored_spelling(&self, path: &Path) -> Option<String> {
        stored_paths::spelling(path, self.moved)
    }

    pub(crate) fn renames_in(&self, file: &Path) -> Vec<(&'static str, &'static str)> {
        stored_paths::renames_in(file, self.moved)
    }

    /// Starts decoding an asset on another thread. It is done at the start of some later step.
    pub fn load_in_background<T: Asset>(&self, path: impl AsRef<Path>) -> Loading<T> {
        let file = self.open(path.as_ref());
        let slot = Rc::new(RefCell::new(self.cached(&file.path).map(Ok)));
        if slot.borrow().is_some() {
            return Loading(slot);
        }
        let (load, filled) = (self.start_or_join::<T>(file), slot.clone());
        self.pending.borrow_mut().push(Box::new(move |content, recording| {
            // A replay waits for it in the step in which it was done.
            let is_due = recording.capture("engine/loaded", || load.is_decoded().then_some(true)).is_some();
            if is_due {
                let finish =
                    |data, file: AssetFile| content.cached(&file.path).map_or_else(|| content.finish(data, file), Ok);
                filled.replace(Some(load.outcome(finish)));
            }
            is_due
        }));
        self.progress.update(|old| {
            if old.is_done() { Progress { done: 0, total: 1 } } else { Progress { total: old.total + 1, ..old } }
        });
        Loading(slot)
    }

    /// All who ask for one file while it is on its way share one decoding.
    fn start_or_join<T: Asset>(&self, file: AssetFile) -> Rc<BackgroundLoad<T>> {
        let mut in_flight = self.in_flight.borrow_mut();
        let known = in_flight.entry((file.path.clone(), TypeId::of::<T>())).or_insert_with(|| Weak::<()>::new());
        known.upgrade().and_then(|load| load.downcast().ok()).unwrap_or_else(|| {
            let load = Rc::new(BackgroundLoad::start(file, decode::<T>, self.worker.get_or_init(Worker::start)));
            *known = Rc::<BackgroundLoad<T>>::downgrade(&load);
            load
        })
    }

    pub(crate) fn read_text_if_present(&self, path: &str) -> Option<String> {
        let text = self.open(path.as_ref()).text_with_line_feeds();
        text.inspect_err(|error| {
            if error.kind() != crate::ErrorKind::NotFound {
                log::warn!("cannot load {path}: {error}");
            }
        })
        .ok()
    }

    /// How far the loads in the background are.
    pub fn progress(&self) -> Progress {
        self.progress.get()
    }

    /// The folders of the mods that are laid over the assets. A later one wins. It is empty without `#[game(mods)]`.
    pub fn mods(&self) -> &[PathBuf] {
        cfg_select! {
            target_family = "wasm" => &[],
            _ => self.files.mods.as_ref().map_or(&[], |mods| mods.folders()),
        }
    }

    /// How many assets are loaded.
    pub fn loaded_count(&self) -> usize {
        self.cache.borrow().values().map(Vec::len).sum()
    }

    fn open(&self, path: &Path) -> AssetFile {
        AssetFile { path: normalized(path), files: self.files.clone(), watch: Watch::default() }
    }

    fn cached<T: Asset>(&self, path: &Path) -> Option<T> {
        let mut cache = self.cache.borrow_mut();
        let entry = cache.get_mut(path)?.iter_mut().find(|entry| (&*entry.asset as &dyn Any).is::<T>())?;
        entry.recently_used = true;
        (&*entry.asset as &dyn Any).downcast_ref().map(T::hand_out)
    }

    fn build<T: Asset>(&self, data: Result<T::Data>, file: &AssetFile) -> Result<T> {
        let built = data.and_then(|data| Error::decoding(|| T::build(data, self)));
        built.map_err(|error| error.context(format_args!("cannot load {}", file.path.display())))
    }

    fn finish<T: Asset>(&self, data: Result<T::Data>, file: AssetFile) -> Result<T> {
        let asset = self.build::<T>(data, &file)?;
        let entry = Entry { asset: Rc::new(asset.clone()), watch: file.watch, recently_used: true };
        self.cache.borrow_mut().entry(file.path.into()).or_default().push(entry);
        Ok(asset)
    }

    fn reload_changed(&mut self, cx: &Context) {
        let mut settled = Vec::new();
        for (path, entries) in &mut *self.cache.borrow_mut() {
            settled.extend(
                entries
                    .iter_mut()
                    .filter_map(|entry| entry.watch.has_settled().then(|| (path.clone(), entry.asset.clone()))),
            );
        }
        self.reload(settled, cx);
    }

    /// Reloads what was loaded by this path at once, as if its file had changed. It is for the engine's own tests.
    #[doc(hidden)]
    pub fn __reload(&self, path: impl AsRef<Path>, cx: &Context) {
        let mut assets = Vec::new();
        if let Some((path, entries)) = self.cache.borrow().get_key_value(path.as_ref()) {
            assets.extend(entries.iter().map(|entry| (path.clone(), entry.asset.clone())));
        }
        self.reload(assets, cx);
    }

    fn reload(&self, assets: Vec<(Rc<Path>, Rc<dyn Cached>)>, cx: &Context) {
        for (path, asset) in assets {
            let mut file = self.open(&path);
            match asset.load_again(self, &mut file) {
                Ok(()) => cx.emit(AssetReloaded { path: file.path }),
                Err(error) => log::error!("{error}\nThe old one stays until the file is saved again."),
            }
            let mut cache = self.cache.borrow_mut();
            let mut entries = cache.get_mut(&*path).into_iter().flatten();
            if let Some(entry) = entries.find(|entry| Rc::ptr_eq(&entry.asset, &asset)) {
                entry.watch = file.watch;
            }
        }
    }
}

#[hooks]
impl Content {
    fn new(info: &GameInfo, graphics: &Graphics) -> Result<Self> {
        let folders = install::asset_folders(std::env::current_exe().ok().as_deref(), info.package_folder());
        let files = Files::new(folders, info.embedded_assets);
        #[cfg(not(target_family = "wasm"))]
        let files = files.with_pack_and_mods(info)?;
        Ok(Self { graphics: graphics.share(), moved: info.moved_assets, ..Self::from_files(files) })
    }

    /// For one that `in_folder` made.
    fn initialize(&mut self, graphics: &Graphics, info: &GameInfo) {
        self.graphics = graphics.share();
        self.moved = info.moved_assets;
    }

    /// One in a frame, so that a progress bar moves.
    #[cfg(target_family = "wasm")]
    fn begin_frame(&self) {
        self.worker.get().into_iter().for_each(Worker::work_once);
    }

    #[event]
    fn poll_loads(&mut self, _: &InputAdvanced, cx: &Context, recording: &Recording, time: &GameTime) {
        for mut finish in self.pending.take() {
            if finish(self, recording) {
                self.progress.update(|old| Progress { done: old.done + 1, ..old });
            } else {
                self.pending.get_mut().push(finish);
            }
        }
        self.in_flight.get_mut().retain(|_, load| load.strong_count() > 0);
        // By time and not by steps, of which a game may run hundreds between two frames.
        self.since_sweep += time.elapsed();
        if self.since_sweep >= TIME_BETWEEN_SWEEPS {
            self.since_sweep = Duration::ZERO;
            self.cache.borrow_mut().retain(|_, entries| {
                entries.retain_mut(|entry| std::mem::take(&mut entry.recently_used) || entry.asset.is_held());
                !entries.is_empty()
            });
        }
        if cfg!(debug_assertions) && self.last_poll.elapsed() >= POLL_INTERVAL {
            self.last_poll = Instant::now();
            self.reload_changed(cx);
        }
    }
}

opaque_debug!(Content);
