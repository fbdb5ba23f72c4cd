//! Which containers and codecs a sound is tried against.

use engine::plugin::build::assets_may_be;
use std::sync::LazyLock;
use symphonia::{
    core::{codecs::registry::CodecRegistry, formats::probe::Probe},
    default::{codecs, formats, meta},
};

pub(super) struct Formats {
    pub probe: Probe,
    pub codecs: CodecRegistry,
}

/// For bytes that the game has got by itself.
pub(super) static ALL: LazyLock<Formats> = LazyLock::new(Formats::with::<true, true, true, true>);

/// A page has only those that its assets need.
pub(super) static OF_ASSETS: LazyLock<Formats> = LazyLock::new(
    Formats::with::<
        { assets_may_be("ogg") },
        { assets_may_be("flac") },
        { assets_may_be("mp3") },
        { assets_may_be("id3") },
    >,
);

impl Formats {
    fn with<const OGG: bool, const FLAC: bool, const MP3: bool, const ID3: bool>() -> Self {
        let mut probe = Probe::default();
        let mut codecs = CodecRegistry::new();
        probe.register_format::<formats::WavReader<'_>>();
        codecs.register_audio_decoder::<codecs::PcmDecoder>();
        codecs.register_audio_decoder::<codecs::AdpcmDecoder>();
        if OGG {
            probe.register_format::<formats::OggReader<'_>>();
            codecs.register_audio_decoder::<codecs::VorbisDecoder>();
        }
        if FLAC {
            probe.register_format::<formats::FlacReader<'_>>();
            codecs.register_audio_decoder::<codecs::FlacDecoder>();
        }
        if MP3 {
            probe.register_format::<formats::MpaReader<'_>>();
            codecs.register_audio_decoder::<codecs::MpaDecoder>();
        }
        if ID3 {
            probe.register_metadata::<meta::Id3v2Reader<'_>>();
        }
        Self { probe, codecs }
    }
}
