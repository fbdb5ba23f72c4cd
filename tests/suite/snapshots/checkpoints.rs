use super::*;

#[game]
#[derive(Default)]
struct Puzzle {
    moves: Vec<u32>,
}

#[component(game = Puzzle)]
struct Crate;

fn make_move(test: &mut TestGame<Puzzle>, number: u32) {
    test.game_mut().moves.push(number);
    test.cx().add_component(Crate);
}

#[test]
fn undo_and_redo_go_as_they_do_in_a_list_of_states() {
    for seed in 0..20 {
        let random = Random::with_seed(seed);
        let mut test = blind(Puzzle::default());
        ask(&mut test, Timeline::checkpoint);
        let mut states = vec![Vec::new()];
        let mut current = 0;
        let mut expected = Vec::new();
        for number in 0..100 {
            match random.range(0..6) {
                0 | 1 => {
                    make_move(&mut test, number);
                    expected.push(number);
                }
                2 => {
                    ask(&mut test, Timeline::checkpoint);
                    current += 1;
                    states.splice(current.., [expected.clone()]);
                }
                choice => {
                    let (request, target): (fn(&Timeline), _) = match choice {
                        3 => (Timeline::undo, current.checked_sub(1)),
                        4 => (Timeline::redo, Some(current + 1)),
                        _ => (Timeline::return_to_checkpoint, Some(current)),
                    };
                    ask(&mut test, request);
                    if let Some(target) = target.filter(|&target| target < states.len()) {
                        current = target;
                        expected.clone_from(&states[current]);
                    }
                }
            }
            test.steps(random.range(0..2));
            assert_eq!(test.game().moves, expected, "seed {seed}");
            assert_eq!(test.cx().handles::<Crate>().count(), expected.len());
            assert_eq!(test.service::<Timeline>().can_undo(), current > 0);
            assert_eq!(test.service::<Timeline>().can_redo(), current + 1 < states.len());
        }
    }
}

#[test]
fn a_held_key_stays_held_and_the_game_is_told() {
    let mut test = blind(Puzzle::default());
    ask(&mut test, Timeline::checkpoint);
    test.press(Key::Z).step();
    ask(&mut test, Timeline::return_to_checkpoint);
    outcome(&mut test).unwrap();
    assert!(test.service::<Keyboard>().is_down(Key::Z));
    assert!(!test.service::<Keyboard>().was_pressed(Key::Z));

    ask(&mut test, Timeline::forget_checkpoints);
    ask(&mut test, Timeline::undo);
    assert_mentions(outcome(&mut test).unwrap_err(), &["no checkpoint", "timeline.checkpoint()"]);
}

#[test]
fn the_oldest_go_when_memory_is_short() {
    let game = Puzzle { moves: vec![0; 100_000] };
    let mut test = setup(game).options(small().rewind_mebibytes(1)).without_drawing().start();
    for number in 1..=5 {
        test.game_mut().moves[0] = number;
        ask(&mut test, Timeline::checkpoint);
    }
    (0..5).for_each(|_| ask(&mut test, Timeline::undo));
    assert_eq!(test.game().moves[0], 4);
}

#[test]
fn a_rewind_leads_back_across_an_undo() {
    let mut test = setup(Puzzle::default()).options(small().rewind(1.0)).without_drawing().start();
    ask(&mut test, Timeline::checkpoint);
    make_move(&mut test, 7);
    test.steps(5);
    ask(&mut test, Timeline::return_to_checkpoint);
    test.steps(5);
    ask(&mut test, |timeline| timeline.rewind(2));
    assert!(test.game().moves.is_empty());
    ask(&mut test, |timeline| timeline.rewind(5));
    assert_eq!(test.game().moves, [7]);
}

#[test]
fn a_rewind_makes_the_checkpoints_what_they_were() {
    for seed in 0..20 {
        let random = Random::with_seed(seed);
        let mut test = setup(Puzzle::default()).options(small().rewind(10.0)).without_drawing().start();
        ask(&mut test, Timeline::checkpoint);
        // Before each step: the checkpoints, and the place of the current one.
        let mut past = Vec::new();
        let (mut states, mut current) = (vec![Vec::new()], 0);
        for number in 0..100 {
            past.push((states.clone(), current));
            test.step();
            match random.range(0..8) {
                0..3 => {
                    make_move(&mut test, number);
                    ask(&mut test, Timeline::checkpoint);
                    current += 1;
                    states.splice(current.., [test.game().moves.clone()]);
                }
                3 | 4 => {
                    ask(&mut test, Timeline::undo);
                    current = current.saturating_sub(1);
                }
                5 => {
                    ask(&mut test, Timeline::redo);
                    current = (current + 1).min(states.len() - 1);
                }
                6 => {
                    let steps = random.range(1..=past.len().min(8));
                    ask(&mut test, |timeline| timeline.rewind(steps as u32));
                    (states, current) = past.split_off(past.len() - steps).swap_remove(0);
                }
                _ => {
                    ask(&mut test, Timeline::forget_checkpoints);
                    ask(&mut test, Timeline::checkpoint);
                    (states, current) = (vec![test.game().moves.clone()], 0);
                }
            }
            assert_eq!(test.game().moves, states[current], "seed {seed}");
            assert_eq!(test.service::<Timeline>().can_undo(), current > 0);
            assert_eq!(test.service::<Timeline>().can_redo(), current + 1 < states.len());
        }
    }
}

#[test]
fn after_a_load_the_only_checkpoint_is_the_loaded_world() {
    let mut test = blind(Puzzle::default());
    make_move(&mut test, 1);
    let file = saved(&mut test);
    for number in 2..5 {
        make_move(&mut test, number);
        ask(&mut test, Timeline::checkpoint);
    }
    load(&mut test, file);
    assert!(!test.service::<Timeline>().can_undo());
    make_move(&mut test, 9);
    ask(&mut test, Timeline::checkpoint);
    ask(&mut test, Timeline::undo);
    assert_eq!(test.game().moves, [1]);
}
