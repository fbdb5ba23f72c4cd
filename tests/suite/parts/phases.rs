use super::*;
use engine::{
    hooks::Update,
    plugin::{PHASES, Phase, PhysicsPhase},
    register,
};

#[derive(Default)]
struct Think;
#[derive(Default)]
struct Steer;
#[derive(Default)]
struct Brake;
#[derive(Default)]
struct Tally;

register!(PHASES, game = Race, name = "a", value = || Phase::new::<Tally>().also_when_paused());
register!(PHASES, game = Race, name = "b", value = || Phase::new::<Brake>().after::<Steer>().before::<PhysicsPhase>());
register!(PHASES, game = Race, name = "c", value = || Phase::new::<Steer>().after::<Update>());
register!(PHASES, game = Race, name = "d", value = || Phase::new::<Think>().before::<Update>());

#[game]
struct Race;

#[startup(game = Race)]
#[derive(Default)]
struct Log(String);

macro_rules! logging {
    ($($method:ident $Phase:ty),*) => {
        #[hooks]
        impl Log {
            fn update(&mut self) {
                self.0 += "update ";
            }

            fn late_update(&mut self) {
                self.0 += "late ";
            }

            $(
                #[event]
                fn $method(&mut self, _: &$Phase) {
                    self.0 += concat!(stringify!($method), " ");
                }
            )*
        }
    };
}

logging!(think Think, steer Steer, brake Brake, physics PhysicsPhase, tally Tally);

#[component(game = Race)]
struct Car(u32);

#[hooks]
impl Car {
    #[event]
    fn steer(&mut self, _: &Steer) {
        self.0 += 1;
    }
}

#[test]
fn phases_run_as_late_as_they_may_and_skip_a_pause_and_the_disabled() {
    let mut test = blind(Race);
    let cars = [(); 2].map(|()| test.cx().add_component(Car(0)));
    test.cx().set_enabled(cars[1], false);
    test.step().cx().pause();
    assert_eq!(test.step().service::<Log>().0, "think update steer brake physics late tally tally ");
    assert_eq!(cars.map(|car| test.cx().get(car).unwrap().0), [1, 0]);
}

#[game]
struct Knotted;
register!(
    PHASES,
    game = Knotted,
    name = "knot",
    value = || Phase::new::<Think>().after::<PhysicsPhase>().before::<Update>()
);

#[game]
struct Lost;
register!(PHASES, game = Lost, name = "lost", value = || Phase::new::<Think>().after::<Steer>());

#[test]
fn an_impossible_order_and_an_unknown_phase_stop_the_start() {
    assert_mentions(start_error(Knotted), &["cycle", "`Think` comes before `Update`"]);
    assert_mentions(start_error(Lost), &["`lost`", "phases.rs", "`Steer`, which is no phase"]);
}
