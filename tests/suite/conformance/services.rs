use crate::support::*;

#[game]
struct Town(u32);

#[hooks]
impl Town {
    fn configure(&mut self, services: &mut Services) {
        services.add(Mayor { visits: 100 }).add_boxed_factory::<dyn Weather, _>(|mayor: &Mayor| {
            note("weather built");
            Ok(Box::new(Rain(mayor.visits)) as Box<dyn Weather>)
        });
    }

    fn update(&mut self, cx: &Context, keys: &Keyboard) -> engine::Result {
        if keys.was_pressed(Key::L) {
            note(cx.get_service::<Library>()?.0);
        }
        Ok(())
    }
}

#[startup(game = Town)]
#[derive(Default)]
struct Mayor {
    visits: u32,
}

#[hooks]
impl Mayor {
    fn initialize(&mut self, _: &Keyboard, _: &Window) {
        self.visits += 1;
    }

    fn attach(&mut self, game: &mut dyn Game) {
        self.visits += 10;
        game.downcast_mut::<Town>().unwrap().0 += 1;
    }
}

#[service(game = Town)]
struct Library(u32);

#[hooks]
impl Library {
    fn new(mayor: &Mayor) -> engine::Result<Self> {
        note("library built");
        Ok(Self(mayor.visits))
    }

    fn initialize(&self) {
        note("initialized");
    }

    fn attach(&self, town: &mut Town) {
        note(format_args!("attached to {}", town.0));
    }
}

#[service(manual)]
trait Weather {
    fn drops(&self) -> u32;
}

struct Rain(u32);

impl Weather for Rain {
    fn drops(&self) -> u32 {
        self.0
    }
}

#[test]
fn one_instance_gets_initialize_and_attach_and_a_configured_value_replaces_the_discovered_one() {
    let test = start(Town(0));
    assert_eq!((test.service::<Mayor>().visits, test.game().0), (111, 1));
}

#[test]
fn a_service_is_built_only_once_something_needs_it_and_attached_once_the_game_is_free() {
    let mut test = start(Town(0));
    test.step();
    assert_eq!(notes(), "");
    test.tap(Key::L).step().tap(Key::L).step();
    assert_eq!(notes(), "library built, initialized, 111, attached to 1, 111");
    assert_eq!((test.call(|weather: &dyn Weather| weather.drops()), &*notes()), (111, "weather built"));
}

#[test]
fn a_test_can_replace_what_the_game_configures() {
    let test = setup(Town(0)).services(|services| _ = services.add_boxed::<dyn Weather>(Box::new(Rain(7)))).start();
    assert_eq!(test.service::<dyn Weather>().drops(), 7);
}

#[test]
fn a_busy_service_is_told_from_a_missing_one_and_its_holder_is_named() {
    let mut test = start(Town(0));
    let busy = test.call(|_: &mut Mayor, cx: &Context| cx.get_service::<Mayor>().err().unwrap());
    assert_eq!(busy.kind(), ErrorKind::BusyService);
    assert_mentions(busy, &["`Mayor` is in use by `TestGame<Town>::call`"]);
    let unbuildable = test.call(|_: &mut Mayor, cx: &Context| cx.get_service::<Library>().err().unwrap());
    assert_mentions(unbuildable, &["`Mayor` is in use"]);
    let mut other = start(Empty);
    assert_eq!(other.cx().get_service::<Mayor>().err().unwrap().kind(), ErrorKind::MissingService);
    assert!(other.call(|mayor: Option<&Mayor>, keys: Option<&mut Keyboard>| mayor.is_none() && keys.is_some()));
}

#[game]
struct Needy;

#[hooks]
impl Needy {
    fn end_frame(&self, _: &dyn Weather) {}
}

#[component]
struct Umbrella;

#[hooks]
impl Umbrella {
    fn removed(&self, _: &dyn Weather) {}
}

#[test]
fn a_missing_service_is_reported_with_places_before_the_first_frame_or_when_the_component_is_added() {
    let line_of = |text: &str| 1 + include_str!("services.rs").lines().position(|line| line.contains(text)).unwrap();
    let place = |text| format!("services.rs:{}", line_of(text));
    assert_mentions(
        start_error(Needy),
        &["`Needy::end_frame`", &place("fn end_frame"), "`dyn Weather`", &place("#[service(manual)]"), "`configure`"],
    );
    let test = start(Empty);
    test.cx().add_component(Umbrella);
    assert_mentions(test.finish().unwrap_err(), &["`Umbrella::removed`", &place("fn removed"), "nothing provides"]);
}

#[game]
struct Aliased;

type Keys = Keyboard;

#[hooks]
impl Aliased {
    fn update(&self, _: &Keyboard, _: &mut Keys) {}
}

#[test]
fn a_service_borrowed_twice_through_an_alias_is_reported_at_the_start() {
    assert_mentions(start_error(Aliased), &["`Aliased::update`", "`Keyboard` twice"]);
}

#[game]
struct Farm;

#[startup(game = Farm)]
struct Hen;

#[hooks]
impl Hen {
    fn new(_: &Egg) -> Self {
        Self
    }
}

#[service(game = Farm)]
struct Egg;

#[hooks]
impl Egg {
    fn new(_: &Hen) -> Self {
        Self
    }
}

#[test]
fn constructors_that_need_each_other_are_reported_with_places() {
    assert_mentions(start_error(Farm), &["`Hen` (", "services.rs:", ") needs `Egg` (", ") needs `Hen`"]);
}
