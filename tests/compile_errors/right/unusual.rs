#![forbid(unsafe_code)]
#![deny(warnings)]

use engine::prelude::*;

/// A method of the user's own trait may have a hook's name.
trait Animated {
    fn update(&self) {}
}

#[component]
struct Hookless {
    #[cfg(any())]
    absent: u8,
    r#type: u8,
}

impl Animated for Hookless {}

#[component]
struct Label<T: ToString>(T);

#[hooks]
impl<T: ToString> Label<T> {
    #[cfg(any())]
    fn draw(&self, _: &DoesNotExist) {}

    fn update(&self, _: &Keyboard, _: &Keyboard) -> Result<(), std::num::ParseIntError> {
        self.0.to_string().parse::<u8>().map(drop)
    }
}

#[component]
struct Parted(#[part] u8, #[transform] Transform);

#[service]
#[derive(Default)]
enum Mode {
    #[default]
    Only,
}

impl Mode {
    /// A service has no `draw` hook, so this is a helper.
    fn draw(&self) {}
}

fn main() {
    #[game(depth, title = format!("{}", 1))]
    struct InsideAFunction;

    let test = engine::testing::TestGame::setup(InsideAFunction).without_drawing().start();
    test.cx().add_component(Label(1));
    test.cx().add_component(Hookless { r#type: 0 });
    test.cx().get_component::<Hookless>().unwrap().update();
    test.service::<Mode>().draw();
    test.cx().add_component(Parted(1, Transform::default()));
    let mut sum = 0;
    test.cx().query(|part: &u8| sum += part);
    assert_eq!(sum, 1);
}
