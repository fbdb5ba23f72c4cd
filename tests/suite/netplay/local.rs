//! What is one machine's own stays out of the shared state.

use super::*;
use engine::{snapshots::Timeline, ui::Ui};

#[test]
fn shared_hooks_see_no_device_and_local_ones_run_once_a_turn_and_change_nothing_shared() {
    let mut party = Party::with(|field, cx| field.mix(cx.get_service::<Keyboard>().unwrap().is_down(Key::Z).into()));
    party.machines[0].service_mut::<Local>().extra = Some(|cx| {
        cx.add_component(Shot(1));
        cx.get_service::<Random>().unwrap().u64();
        cx.get_service::<Timeline>().unwrap().load("quick");
        note(cx.get_service::<Keyboard>().unwrap().is_down(Key::Z));
    });
    party.machines[0].press(Key::Z).resize((100, 50), 1.0).game_mut().trace = 5;
    let before = party.machines[0].service::<Local>().updates;
    assert_eq!(party.turns(30).machines[0].service::<Local>().updates, before + 30);
    assert_mentions(notes(), &["true", "leave the match first"]);
    let marks = party.play(0, 200);
    assert!(marks[0] == marks[1] && !notes().contains("differs"));
}

#[test]
fn a_local_menu_works_over_the_shared_widgets_and_takes_its_keys_from_the_player() {
    let host = setup(Field::default()).start();
    host.game_mut().extra =
        Some(|_, cx| _ = cx.get_service::<Ui>().unwrap().panel("hud").background(Color::RED).at(Vec2::ZERO));
    let mut party = Party::of(vec![host, machine(1)], 2, 0);
    party.machines[0].service_mut::<Local>().extra = Some(|cx| {
        let ui = cx.get_service::<Ui>().unwrap();
        ui.button("Leave").at(vec2(0.0, 40.0)).pressed().then(|| note("pressed"));
    });
    party.network.set_cut_off(1, true);
    // The match has stalled by then, and both kinds of widget are still there.
    party.turns(60).machines[0].focus_widget("Leave").step().tap(Key::Space).steps(2);
    assert_eq!((pixel(&party.machines[0].screenshot(), 20, 20), notes()), ([255, 0, 0, 255], "pressed".into()));
    party.network.set_cut_off(1, false);
    assert_eq!(party.turns(20).machines[0].game().shots, [0; 4]);
}

#[test]
fn a_value_of_the_games_own_travels_as_an_action() {
    let mut party = Party::new(2, 0);
    party.machines[1].service_mut::<Local>().extra = Some(|cx| {
        cx.call(|players: &Players<Move>, mouse: &Mouse| players.set_local_vector(Move::Run, Some(mouse.position())))
            .unwrap()
    });
    party.machines[1].move_mouse(vec2(30.5, 700.0));
    assert_eq!(party.turns(5).machines[0].service::<Players<Move>>()[1].vector(Move::Run), vec2(30.5, 700.0));
}

#[test]
fn players_at_one_machine_rewind() {
    let mut game = machine(0);
    game.service_mut::<Players<Move>>().add_local(Bindings::default());
    assert_eq!(game.tap(Key::Space).assert_rewinds(40).game().shots, [1, 1, 0, 0]);
}
