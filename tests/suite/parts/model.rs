//! Queries and spatial queries against a plain list, while things move, come, go and travel in time.

use super::*;

#[game]
struct Field;

#[stored]
#[derive(Clone)]
struct Tag(u32);

/// Its update cannot see other components, so it runs over slices.
#[component(game = Field)]
struct Drifter {
    #[transform]
    at: Transform,
    #[part]
    health: Health,
}

#[hooks]
impl Drifter {
    fn update(&mut self) {
        self.at.position.x += 3.0;
    }
}

/// It asks for its neighbour in the middle of the updates, and then moves.
#[component(game = Field)]
struct Seeker {
    #[part]
    health: Health,
    #[transform]
    at: Transform,
}

#[hooks]
impl Seeker {
    fn update(&mut self, random: &Random, this: &This, cx: &Context) {
        if random.chance(0.1) {
            let point = this.world_transform().position();
            let others = by_distance::<Health>(point, cx).into_iter().filter(|(_, other)| *other != this.handle());
            assert_eq!(cx.nearest::<Health>(point), others.map(|(_, other)| other).next());
        }
        self.at.position.y += if random.chance(0.02) { -400.0 } else { 8.0 };
    }
}

/// It has a place only while a parent gives it one.
#[component(game = Field)]
struct Ghost;

fn by_distance<P: 'static>(point: Vec2, cx: &Context) -> Vec<(f32, AnyHandle)> {
    let has_place =
        |handle| std::iter::successors(Some(handle), |&it| cx.parent(it)).any(|it| cx.transform(it).is_some());
    let counts = |handle: &AnyHandle| cx.has_part::<P>(*handle) && cx.is_enabled(*handle) && has_place(*handle);
    let distance = |handle| (cx.world_transform(handle).unwrap().position().distance_squared(point), handle);
    let mut all = Vec::from_iter(cx.all_handles().into_iter().filter(counts).map(distance));
    all.sort_by(|one, other| one.partial_cmp(other).unwrap());
    all
}

#[derive(Clone)]
struct Thing {
    handle: AnyHandle,
    kind: usize,
    health: Option<f32>,
    tag: Option<u32>,
}

/// Whole numbers, so that many distances are equal.
fn anywhere(random: &Random) -> Vec2 {
    ivec2(random.range(-40..40), random.range(-40..40)).as_vec2() * 16.0
}

fn add(kind: usize, random: &Random, cx: &Context) -> Thing {
    let at = Transform::at(anywhere(random));
    let health = Health(random.unit());
    let own_health = (kind < 2).then_some(health.0);
    let handle = match kind {
        0 => cx.add_component(Drifter { at, health }).into(),
        1 => cx.add_component(Seeker { at, health }).into(),
        _ => cx.add_component(Ghost).into(),
    };
    Thing { handle, kind, health: own_health, tag: None }
}

fn change(things: &mut Vec<Thing>, random: &Random, cx: &Context) {
    let [one, other] = [(); 2].map(|()| random.range(0..things.len()));
    let other = things[other].handle;
    let thing = &mut things[one];
    let handle = thing.handle;
    match random.range(0..12) {
        0 | 1 => {
            let tag = random.range(0..100);
            cx.add_part(handle, Tag(tag));
            thing.tag = Some(tag);
        }
        2 => assert_eq!(cx.remove_part::<Tag>(handle), thing.tag.take().is_some()),
        3 => {
            cx.add_part(handle, Health(2.0));
            thing.health = Some(2.0);
        }
        4 => cx.set_enabled(handle, random.chance(0.7)),
        5 => _ = cx.set_parent(handle, other),
        6 => cx.set_transform(handle, Transform::at(anywhere(random))),
        7 => {
            if let Some(mut at) = cx.part_mut::<Transform>(handle) {
                cx.nearest::<Health>(Vec2::ZERO);
                at.position.x -= 100.0;
            }
        }
        8 => cx.query(|at: &mut Transform, _: &Tag| at.position.y += 16.0),
        9 => {
            cx.remove_component(handle);
            things.retain(|thing| cx.has_component(thing.handle));
        }
        _ => things.push(add(random.range(0..3), random, cx)),
    }
}

fn check(things: &[Thing], random: &Random, cx: &Context) {
    let mut expected = Vec::from_iter(things.iter().filter(|thing| cx.is_enabled(thing.handle)));
    expected.sort_by_key(|thing| thing.kind);
    let mut found = Vec::new();
    cx.query(|owner: AnyHandle, health: &Health, tag: Option<&Tag>| found.push((owner, health.0, tag.map(|it| it.0))));
    assert_eq!(found, Vec::from_iter(expected.iter().filter_map(|it| Some((it.handle, it.health?, it.tag)))));
    let mut tagged = Vec::new();
    cx.query(|_: &Tag, _: &Health, owner: AnyHandle| tagged.push(owner));
    assert_eq!(tagged, Vec::from_iter(found.iter().filter(|it| it.2.is_some()).map(|it| it.0)));

    // Enough searches for the index to be sorted now and then.
    let point = anywhere(random);
    let all = by_distance::<Health>(point, cx);
    for radius in [0.0, 16.0, 48.0, 80.0, 160.0, 2000.0] {
        let near = all.iter().filter(|(distance, _)| *distance <= radius * radius);
        assert_eq!(cx.within::<Health>(point, radius), Vec::from_iter(near.map(|it| it.1)));
    }
    assert_eq!(cx.nearest::<Health>(point), all.first().map(|it| it.1));
    assert_eq!(cx.nearest::<Tag>(point), by_distance::<Tag>(point, cx).first().map(|it| it.1));
    let area = Rect::from_top_left(point, vec2(320.0, 160.0));
    let is_inside = |handle: &AnyHandle| area.contains(cx.world_transform(*handle).unwrap().position());
    let mut inside = Vec::from_iter(all.iter().map(|it| it.1).filter(is_inside));
    inside.sort();
    assert_eq!(cx.inside::<Health>(area), inside);
}

/// `PART_COUNT` sets how many components it starts with.
#[test]
fn queries_and_searches_agree_with_a_list() {
    let count = std::env::var("PART_COUNT").map_or(120, |count| count.parse().unwrap());
    for seed in 0..4 {
        let random = Random::with_seed(seed);
        let mut test = blind(Field);
        let mut things = Vec::from_iter((0..count).map(|number| add(number % 3, &random, test.cx())));
        let mut saved = (test.snapshot(), things.clone());
        for _ in 0..150 {
            for _ in 0..random.range(0..12) {
                test.cx().call_as_hook(|cx: &Context| change(&mut things, &random, cx)).unwrap();
            }
            match random.range(0..24) {
                0 => saved = (test.snapshot(), things.clone()),
                1 => {
                    test.restore(&saved.0);
                    things.clone_from(&saved.1);
                }
                2..10 => _ = test.step(),
                _ => {}
            }
            check(&things, &random, test.cx());
        }
    }
}
