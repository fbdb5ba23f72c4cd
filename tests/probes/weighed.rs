//! Typical components, as many as the program that includes this asks for.

macro_rules! game_with {
    ($($name:ident)*) => {
        use engine::prelude::*;

        $(
            #[component]
            #[derive(Default)]
            struct $name {
                position: Vec2,
                age: f32,
            }

            #[hooks]
            impl $name {
                fn update(&mut self, time: &GameTime, keys: &Keyboard) {
                    self.age += time.delta_seconds();
                    if keys.is_down(Key::Space) {
                        self.position.x += self.age;
                    }
                }

                fn draw(&self, canvas: &mut Canvas) {
                    canvas.circle(self.position, self.age, Color::RED);
                }
            }
        )*

        #[game]
        struct Weighed;

        #[hooks]
        impl Weighed {
            fn initialize(&self, cx: &Context) {
                $(cx.add_component($name::default());)*
            }
        }

        fn main() -> engine::Result {
            Weighed.run()
        }
    };
}
