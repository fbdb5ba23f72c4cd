//! What reaches outside the game happens once, and some of it only when it is certain.

use super::*;
use crate::snapshots::band::{Band, Fire, hum, sound_folder, sounding};
use engine::snapshots::Timeline;

thread_local! {
    static SOUNDS: [Sound; 2] = std::array::from_fn(|_| Sound::from_samples(8000, [[0.5; 2]; 80]).unwrap());
}

fn play(which: usize, cx: &Context) -> Voice {
    SOUNDS.with(|sounds| cx.get_service::<Audio>().unwrap().play(&sounds[which]).start())
}

fn heard(machine: &Machine) -> [usize; 2] {
    let played = machine.take_sounds_played();
    SOUNDS.with(|sounds| sounds.each_ref().map(|sound| played.iter().filter(|it| *it == sound).count()))
}

fn fired(player: usize, cx: &Context) -> bool {
    cx.get_service::<Players<Move>>().unwrap().get(player).is_some_and(|player| player.was_pressed(Move::Fire))
}

#[test]
fn a_sound_is_heard_once_also_if_only_the_corrected_step_makes_it() {
    let mut party =
        Party::with(|_, cx| (0..2).filter(|&player| fired(player, cx)).for_each(|player| _ = play(player, cx)));
    party.play(2, 600);
    party.machines.iter_mut().for_each(|machine| hold(machine, KEYS, [false; 3]));
    for machine in &party.turns(30).machines {
        let [own, other, ..] = machine.game().shots.map(|shots| shots as usize);
        assert_eq!(heard(machine), [own, other]);
        assert!(own.min(other) > 10 && stats(machine).repeated_steps > 300);
    }
}

/// The host guesses that the guest still holds the key in step 60, but it was let go just before.
fn after_a_wrong_guess(extra: Extra) -> Party {
    guess_wrongly(Party::with(extra))
}

fn guess_wrongly(mut party: Party) -> Party {
    party.machines[1].press(Key::Space);
    while stats(&party.machines[1]).steps < 59 {
        party.turns(1);
    }
    party.machines[1].release(Key::Space);
    party.turns(40);
    party
}

fn is_wrongly_held(field: &Field, cx: &Context) -> bool {
    field.steps == 60 && cx.get_service::<Players<Move>>().unwrap()[1].is_down(Move::Fire)
}

#[stored]
#[derive(Default)]
struct Count(u32);

#[test]
fn a_save_and_an_exit_that_only_a_wrong_guess_led_to_never_happen() {
    let mut party = after_a_wrong_guess(|field, cx| {
        if is_wrongly_held(field, cx) {
            note("guessed");
            cx.get_service::<Storage>().unwrap().save("wrong", &Count(1)).unwrap();
            cx.get_service::<Timeline>().unwrap().save("wrong");
            SOUNDS.with(|sounds| _ = cx.get_service::<Audio>().unwrap().play(&sounds[0]).looped());
            cx.exit();
        }
    });
    let host = &mut party.machines[0];
    assert_mentions(notes(), &["guessed"]);
    assert!(
        !host.has_ended()
            && host.service::<Storage>().slots().is_empty()
            && host.service::<Storage>().snapshot_slots().is_empty()
    );
    assert!(host.take_samples_mixed().iter().any(|sample| sample[0] > 0.1));
    assert!(host.steps(2).take_samples_mixed().iter().all(|sample| sample[0] == 0.0), "the loop has been stopped");
}

#[test]
fn a_save_and_an_exit_wait_until_their_step_is_confirmed() {
    let mut party = Party::with(|field, cx| match field.steps {
        60 => cx.get_service::<Storage>().unwrap().save("right", &Count(field.steps)).unwrap(),
        80 => cx.exit(),
        _ => {}
    });
    party.machines[1].press(Key::D);
    while !party.machines[0].has_ended() {
        let (host, NetStats { confirmed_steps, .. }) = (&party.machines[0], stats(&party.machines[0]));
        assert_eq!(host.service::<Storage>().load::<Count>("right").unwrap().is_some(), confirmed_steps > 60);
        assert!(confirmed_steps <= 80);
        party.turns(1);
    }
    party.machines.remove(0).finish().unwrap();
    assert!(party.turns(10).machines[0].has_ended());
}

#[test]
fn only_the_players_own_gamepad_rumbles_and_only_once() {
    let mut party = Party::with(|field, cx| {
        if field.steps == 70 {
            cx.get_service::<Players<Move>>().unwrap().rumble(0, 1.0, 0.5, 0.1);
        }
    });
    party.machines.iter_mut().for_each(|machine| _ = machine.move_stick(Stick::Left, Vec2::ZERO));
    let mut rumbles = [0; 2];
    for turn in 0..100 {
        hold(&mut party.turns(1).machines[1], KEYS, [turn % 2 == 0, false, false]);
        for (count, machine) in rumbles.iter_mut().zip(&party.machines) {
            *count += machine.service::<Gamepads>().iter().filter_map(|pad| pad.take_rumble()).count();
        }
    }
    assert_eq!(rumbles, [1, 0]);
}

fn machine_with_sounds(folder: &std::path::Path, extra: Extra) -> Machine {
    let setup = setup(Field { extra: Some(extra), ..Field::default() }).without_drawing();
    setup.services(|services| _ = services.add(Content::in_folder(folder))).start()
}

fn party_with_sounds(folder: &std::path::Path, seed: u64, extra: Extra) -> Party {
    let party = Party::of(vec![machine_with_sounds(folder, extra), machine_with_sounds(folder, extra)], 2, seed);
    party.network.set_delay(ms(100));
    party
}

fn set_music(path: &str, cx: &Context) {
    cx.call(|audio: &Audio, content: &Content| audio.set_music(&content.load(path).unwrap(), 0.5)).unwrap();
}

#[test]
fn music_that_is_set_in_every_step_starts_once_and_never_jumps() {
    let folder = sound_folder();
    let mut party = party_with_sounds(folder.path(), 1, |_, cx| set_music("ramp.wav", cx));
    party.turns(40).machines.iter().for_each(|machine| _ = machine.take_samples_mixed());
    party.play(2, 100);
    for machine in &party.machines {
        assert!(stats(machine).rollbacks > 3);
        assert_eq!(machine.take_sounds_played(), ["ramp.wav"], "it began before the match, and goes on");
        assert!(machine.take_samples_mixed().windows(2).all(|pair| (0.0..1e-4).contains(&(pair[1][0] - pair[0][0]))));
    }
}

#[test]
fn a_mispredicted_win_is_undone() {
    let folder = sound_folder();
    let party = guess_wrongly(party_with_sounds(folder.path(), 1, |field, cx| {
        if field.steps == 0 {
            set_music("calm.wav", cx);
        }
        if is_wrongly_held(field, cx) {
            set_music("victory.wav", cx);
            cx.get_service::<Audio>().unwrap().set_bus_paused(Audio::EFFECTS, true);
        }
    }));
    let [host, guest] = &party.machines[..] else { unreachable!() };
    assert_eq!(host.take_sounds_played(), ["calm.wav", "victory.wav"]);
    assert_eq!(host.sounding(), guest.sounding());
    assert_eq!(host.take_samples_mixed().last(), guest.take_samples_mixed().last());
}

#[test]
fn after_random_calls_and_wrong_guesses_the_players_hear_what_a_spectator_does() {
    let folder = sound_folder();
    let extra: Extra = |field, cx| {
        if field.steps == 50 {
            cx.add_component(Band::playing_for(200));
        }
    };
    for seed in 0..3 {
        let mut party = party_with_sounds(folder.path(), seed, extra);
        party.machines[0].service::<Netplay>().allow_spectators(1);
        let spectator = party.machines.push_mut(machine_with_sounds(folder.path(), extra));
        spectator.service::<Netplay>().watch_on(party.network.socket(), 0).unwrap();
        party.play(seed, 300);
        let right = party.machines[2].sounding();
        let right_level = party.machines[2].take_samples_mixed().last().unwrap()[0];
        assert!(right.len() > 2);
        for machine in &party.machines[..2] {
            assert!(stats(machine).repeated_steps > 100);
            assert!(!events(machine).iter().any(|event| matches!(event, NetEvent::Desync { .. })));
            assert_eq!(machine.sounding(), right, "seed {seed}");
            assert!((machine.take_samples_mixed().last().unwrap()[0] - right_level).abs() < 1e-4, "seed {seed}");
        }
    }
}

#[test]
fn the_local_sides_loops_and_music_are_its_own() {
    let folder = sound_folder();
    let mut party = party_with_sounds(folder.path(), 1, |_, cx| set_music("calm.wav", cx));
    party.turns(30).machines[0].service_mut::<Local>().extra = Some(|cx| {
        cx.call(hum).unwrap();
        set_music("victory.wav", cx);
    });
    party.turns(1).machines[0].service_mut::<Local>().extra = None;
    party.play(1, 100);
    assert_eq!(sounding(&party.machines[0]), ["hum.wav", "victory.wav"]);
    assert_eq!(sounding(&party.machines[1]), ["calm.wav"]);
    party.machines[0].service::<Audio>().music().stop();
    assert_eq!(sounding(&party.turns(3).machines[0]), ["calm.wav", "hum.wav"]);
}

#[test]
fn a_loop_that_differs_between_two_machines_is_a_desync() {
    let folder = sound_folder();
    let mut party = party_with_sounds(folder.path(), 1, |field, cx| {
        if field.steps == 10 {
            let voice = cx.call(hum).unwrap();
            let fire = cx.add_component(Fire::default());
            voice.set_volume(f32::from(cx.get_service::<Players<Move>>().unwrap()[0].is_local()));
            cx.get_mut(fire).unwrap().0 = voice;
        }
    });
    assert!(events(&party.turns(120).machines[0]).iter().any(|event| matches!(event, NetEvent::Desync { .. })));
}
