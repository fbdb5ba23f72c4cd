//! Plays a replay, and prints the game's state twice a second and at the end.

use engine::{prelude::*, testing::TestGame};

/// Describes a game's state in one line.
pub type Describe = fn(&Context) -> engine::Result<String>;

struct Tracer {
    describe: Describe,
    steps: u32,
}

impl Service for Tracer {
    fn hooks(hooks: &mut engine::hooks::ServiceHooks<Self>) {
        hooks.on(engine::hooks::Update, Self::update);
    }
}

impl Tracer {
    fn update(&mut self, cx: &Context) -> engine::Result {
        self.steps += 1;
        if self.steps.is_multiple_of(30) {
            println!("step {}: {}", self.steps, (self.describe)(cx)?);
        }
        Ok(())
    }
}

/// Plays the file that the first argument names.
pub fn trace(game: impl Game, describe: Describe) -> engine::Result {
    let replay = std::env::args_os().nth(1).ok_or_else(|| engine::Error::msg("name a replay"))?;
    let setup = TestGame::setup(game).services(|services| _ = services.add(Tracer { describe, steps: 0 }));
    let test = setup.without_drawing().try_replay(replay)?;
    let (components, random) = (test.cx().all_handles().len(), test.service::<Random>().u64());
    println!("end: {}; {components} components; next random number {random}", describe(test.cx())?);
    Ok(())
}
