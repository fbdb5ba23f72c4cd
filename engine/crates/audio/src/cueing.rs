//! Starts a voice on the very sample of a beat.
//!
//! The world counts steps and the mixer samples, so the two are always a little apart. The world chooses the beat, and
//! the mixer finds it in what it is playing.

use super::{
    channel::{Channel, USUAL_GAP},
    mixed::{SharedState, VoiceState},
    output::Output,
    playing::Cue,
    splice::Splice,
};

/// The seconds until the beat of a voice that the world expects in `cue.seconds`. They are negative if it has just gone by.
fn until_beat(leader: &VoiceState, cue: Cue) -> Option<f64> {
    let pitch = f64::from(leader.pitch);
    let gap = USUAL_GAP.min(leader.course.tempo?.seconds_of(cue.unit) / pitch / 2.0);
    let earliest = (cue.seconds - gap) * pitch;
    let until = leader.course.until_next(leader.course.wrapped(leader.position + earliest), cue.unit)?;
    Some((earliest + until) / pitch).filter(|seconds| (seconds - cue.seconds).abs() <= USUAL_GAP)
}

/// For a voice that has been opened, and waits for ever so far.
pub(super) fn set_wait(voice: &SharedState, cue: Cue, channels: &[Channel], output: &Output) {
    let can_lead = |channel: &&Channel| {
        let state = channel.state.lock();
        channel.wanted.is_music() && state.is_playing() && state.wait == 0.0 && state.course.tempo.is_some()
    };
    if cue.is_held {
        return;
    }
    output.between_blocks(|| {
        let mut leader = channels.iter().rfind(can_lead).map(|channel| channel.state.lock());
        let seconds = leader.as_ref().and_then(|leader| until_beat(leader, cue));
        voice.lock().wait = seconds.unwrap_or(cue.seconds);
        if let (Some(leader), Some(seconds), true) = (&mut leader, seconds, cue.replaces_music) {
            let loudness = &mut leader.envelope.loudness;
            if loudness.is_fading_out() && loudness.is_abrupt() {
                loudness.move_fade_out_to(seconds + Splice::LASTS_AT_MOST);
                leader.splice = Some(Splice { is_start: false, at: seconds });
                voice.lock().splice = Some(Splice { is_start: true, at: 0.0 });
            } else {
                loudness.move_fade_out_to(seconds);
            }
        }
    });
}
