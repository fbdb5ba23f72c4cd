//! The sound device on Linux. libasound is opened at run time, so that building needs no headers and a machine
//! without it plays in silence. PipeWire and PulseAudio are reached through its default device.

use super::speaker::Device;
use libloading::Library;
use std::{
    ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void},
    sync::OnceLock,
};

const STREAM_PLAYBACK: c_int = 0;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const FORMAT_FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const LATENCY_MICROSECONDS: c_uint = 50_000;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn();

/// With the signatures of alsa/pcm.h and alsa/error.h.
struct Functions {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    _library: Library,
}

/// It is never unloaded, because the library keeps state and plugins of its own.
fn functions() -> Option<&'static Functions> {
    static LOADED: OnceLock<Option<Functions>> = OnceLock::new();
    extern "C" fn stay_quiet() {}
    // SAFETY: the types are those of the headers, and the library outlives the pointers. The handler is called with
    // arguments that it ignores, which the C calling convention allows, as the caller cleans up.
    let load = || unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        // Otherwise it prints a dozen lines where there is no device.
        library.get::<unsafe extern "C" fn(ErrorHandler) -> c_int>(b"snd_lib_error_set_handler").ok()?(stay_quiet);
        Some(Functions {
            open: *library.get(b"snd_pcm_open").ok()?,
            set_params: *library.get(b"snd_pcm_set_params").ok()?,
            write: *library.get(b"snd_pcm_writei").ok()?,
            recover: *library.get(b"snd_pcm_recover").ok()?,
            close: *library.get(b"snd_pcm_close").ok()?,
            describe: *library.get(b"snd_strerror").ok()?,
            _library: library,
        })
    };
    LOADED.get_or_init(load).as_ref()
}

impl Functions {
    fn check(&self, code: c_int) -> Result<(), String> {
        // SAFETY: snd_strerror gives a string that ends in NUL for any code.
        if code < 0 { Err(unsafe { CStr::from_ptr((self.describe)(code)) }.to_string_lossy().into()) } else { Ok(()) }
    }
}

pub(super) struct AlsaDevice(Pcm, &'static Functions, u32);

pub(super) fn open(sample_rate: u32) -> Result<AlsaDevice, String> {
    let alsa = functions().ok_or("libasound.so.2 is not installed")?;
    let mut pcm = std::ptr::null_mut();
    // SAFETY: `pcm` is used only once opening has filled it in, and from then on the device closes it.
    unsafe {
        alsa.check((alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0))?;
        let device = AlsaDevice(pcm, alsa, sample_rate);
        alsa.check((alsa.set_params)(
            pcm,
            FORMAT_FLOAT,
            ACCESS_RW_INTERLEAVED,
            2,
            sample_rate,
            1,
            LATENCY_MICROSECONDS,
        ))?;
        Ok(device)
    }
}

impl Device for AlsaDevice {
    fn sample_rate(&self) -> u32 {
        self.2
    }

    fn write(&mut self, mut frames: &[[f32; 2]]) -> Result<(), String> {
        while !frames.is_empty() {
            // SAFETY: the device is open, and the slice has that many frames in the format that it was set to.
            let written = unsafe { (self.1.write)(self.0, frames.as_ptr().cast(), frames.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(count) => frames = &frames[count.min(frames.len())..],
                // SAFETY: the device is open. This mends an underrun or a suspend, and gives other errors back.
                Err(_) => self.1.check(unsafe { (self.1.recover)(self.0, written as c_int, 1) })?,
            }
        }
        Ok(())
    }
}

impl Drop for AlsaDevice {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.1.close)(self.0) };
    }
}
