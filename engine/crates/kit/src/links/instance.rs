//! How two instances of a game find each other.
//!
//! Whoever holds the lock on a file listens on a socket beside it. The system drops the lock when a process dies, so a
//! socket that a crash left behind is simply replaced. A message is a link and then the end of the stream; the answer
//! is one byte.

use super::Link;
use crossbeam_channel::{Receiver, Sender};
use engine::{Error, Result, plugin::fnv};
use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    net::Shutdown,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

cfg_select! {
    windows => { use uds_windows::{UnixListener, UnixStream}; }
    _ => { use std::os::unix::net::{UnixListener, UnixStream}; }
}

const PATIENCE: Option<Duration> = Some(Duration::from_secs(1));
/// Links that no step has taken yet. Further ones are not acknowledged.
const MAX_WAITING: usize = 256;

pub(super) struct InstanceLock {
    lock: PathBuf,
    socket: PathBuf,
}

impl InstanceLock {
    pub fn new(id: &str) -> Result<Self> {
        // A socket's path has room for about 100 bytes. FNV-1a keeps the name short, and the same in every build.
        let hash = fnv::extend(fnv::START, id.as_bytes());
        let base = private_folder()?.join(format!("{hash:016x}"));
        Ok(Self { lock: base.with_extension("lock"), socket: base.with_extension("sock") })
    }

    /// `None` if another instance is serving.
    pub fn try_serve(&self, scheme: &str) -> Result<Option<Server>> {
        let about = |cause: io::Error| Error::from(cause).context(self.socket.display());
        let lock = File::options().create(true).append(true).read(true).open(&self.lock).map_err(about)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(cause)) => return Err(about(cause)),
        }
        let _ = fs::remove_file(&self.socket);
        let listener = UnixListener::bind(&self.socket).map_err(about)?;
        let ((sender, links), stopping) = (crossbeam_channel::bounded(MAX_WAITING), Arc::new(AtomicBool::new(false)));
        let (scheme, stop) = (scheme.to_owned(), stopping.clone());
        std::thread::Builder::new().name("links".into()).spawn(move || {
            for stream in listener.incoming().take_while(|_| !stop.load(Ordering::Acquire)) {
                if let Err(error) = stream.map_err(Error::from).and_then(|stream| receive(stream, &scheme, &sender)) {
                    log::warn!("{error}");
                    // An error from `accept` tends to repeat at once.
                    std::thread::sleep(Duration::from_millis(10));
                }
            }
        })?;
        Ok(Some(Server { links, stopping, socket: self.socket.clone(), _lock: lock }))
    }

    pub fn send(&self, link: &Link) -> io::Result<()> {
        let mut stream = UnixStream::connect(&self.socket)?;
        stream.set_read_timeout(Some(Duration::from_secs(5)))?;
        stream.set_write_timeout(PATIENCE)?;
        stream.write_all(link.as_str().as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        stream.read_exact(&mut [0])
    }
}

fn receive(mut stream: UnixStream, scheme: &str, links: &Sender<Link>) -> Result {
    stream.set_read_timeout(PATIENCE)?;
    let mut text = String::new();
    let read = Read::by_ref(&mut stream).take(Link::MAX_LEN as u64 + 1).read_to_string(&mut text);
    read.map_err(|cause| Error::from(cause).context("a link was refused"))?;
    links.try_send(Link::parse(&text, scheme)?).map_err(|_| Error::msg("a link was refused: too many are waiting"))?;
    Ok(stream.write_all(&[1])?)
}

pub(super) struct Server {
    links: Receiver<Link>,
    stopping: Arc<AtomicBool>,
    socket: PathBuf,
    _lock: File,
}

impl Server {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.links.try_iter().take(MAX_WAITING)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::Release);
        // A connection wakes the thread, which then ends.
        let _ = UnixStream::connect(&self.socket);
        let _ = fs::remove_file(&self.socket);
    }
}

/// A folder that no other user can enter.
#[cfg(unix)]
fn private_folder() -> Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = rustix::process::geteuid().as_raw();
    let fits = |base: &PathBuf| base.is_absolute() && base.as_os_str().len() <= 56 && base.is_dir();
    let bases = std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).into_iter().chain([std::env::temp_dir()]);
    let folder = { bases }.find(fits).unwrap_or_else(|| "/tmp".into()).join(format!("game-links-{user}"));
    let _ = fs::DirBuilder::new().mode(0o700).create(&folder);
    let found = fs::symlink_metadata(&folder).map_err(|cause| Error::from(cause).context(folder.display()))?;
    if found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0 {
        return Ok(folder);
    }
    Err(Error::msg(format!("other users can reach {}; remove it", folder.display())))
}

/// A folder in the user's profile, which Windows closes to other users.
#[cfg(windows)]
fn private_folder() -> Result<PathBuf> {
    let base = std::env::var_os("LOCALAPPDATA").ok_or_else(|| Error::msg("LOCALAPPDATA is not set"))?;
    let folder = PathBuf::from(base).join("game-links");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
