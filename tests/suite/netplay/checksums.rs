use super::*;
use engine::{graphics::RenderTarget, physics::Physics, scene::CameraRig};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug)]
enum Piece {
    None,
    Pawn,
}

#[derive(Clone)]
struct Secret;

/// It is generic, so that the other tests' games do not have it.
#[component]
struct BoardWith<S: Clone> {
    numbers: Vec<u8>,
    pieces: Vec<Piece>,
    seen: HashSet<u32>,
    by_place: HashMap<u32, Piece>,
    target: RenderTarget,
    secret: S,
}

type Board = BoardWith<Secret>;

#[component(view, game = Field)]
struct NameTag(usize);

fn board() -> Board {
    Board {
        numbers: vec![0, 1, 0],
        pieces: vec![Piece::None, Piece::Pawn],
        seen: (0..50).collect(),
        by_place: (0..50).map(|place| (place, Piece::Pawn)).collect(),
        target: RenderTarget::following_window(),
        secret: Secret,
    }
}

thread_local! {
    static STRAY: std::cell::Cell<fn(&Context)> = const { std::cell::Cell::new(|_| ()) };
}

/// Whether the host sees a desync if the guest alone does this in a shared step.
fn is_caught(stray: fn(&Context)) -> bool {
    STRAY.set(stray);
    let mut party = Party::with(|field, cx| {
        if field.steps == 0 {
            cx.add_component(board());
            cx.add_component(board());
            cx.add_component(CameraRig::default());
            cx.add_component(NameTag(0));
            cx.get_service::<Physics>().unwrap();
        }
        let is_guest = cx.get_service::<Players<Move>>().unwrap().iter().skip(1).any(|player| player.is_local());
        if field.steps == 40 && is_guest {
            STRAY.get()(cx);
        }
    });
    party.machines[1].resize((300, 200), 1.0);
    party.turns(90);
    events(&party.machines[0]).iter().any(|event| matches!(event, NetEvent::Desync { .. }))
}

fn first_board(cx: &Context) -> Handle<Board> {
    cx.handles().next().unwrap()
}

#[test]
fn every_difference_in_the_world_is_a_desync() {
    let strays: [fn(&Context); 9] = [
        |cx| cx.get_component_mut::<Board>().unwrap().numbers.swap(0, 1),
        |cx| cx.get_component_mut::<Board>().unwrap().pieces.swap(0, 1),
        |cx| _ = cx.get_component_mut::<Board>().unwrap().seen.remove(&7),
        |cx| _ = cx.get_component_mut::<Board>().unwrap().by_place.insert(7, Piece::None),
        |cx| cx.get_service::<Physics>().unwrap().set_gravity(Vec2::Y),
        |cx| cx.set_enabled(first_board(cx), false),
        |cx| cx.set_draw_order(first_board(cx), 3),
        |cx| cx.set_parent(first_board(cx), cx.handles::<Board>().last().unwrap()).unwrap(),
        |cx| cx.pause(),
    ];
    assert_eq!(strays.map(is_caught), [true; 9]);
}

#[test]
fn hash_order_the_window_and_views_are_no_desync_and_what_cannot_be_checked_is_named() {
    assert!(!is_caught(|cx| {
        cx.get_component_mut::<NameTag>().unwrap().0 = 1;
        cx.get_component_mut::<CameraRig>().unwrap().zoom = 3.0;
    }));
    let said = notes();
    assert_mentions(&said, &["unchecked", ">::secret`"]);
    assert!(!said.contains("pieces"));
}
