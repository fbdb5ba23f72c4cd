use engine::{ErrorKind, Options};
use rpg::Rpg;

fn main() -> engine::Result {
    match Rpg.run() {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            let picture = std::env::temp_dir().join(format!("emberwick-{}.png", std::process::id()));
            eprintln!("{error}.\nSaving a picture of the title screen instead: {}", picture.display());
            Rpg.run_with(Options::new().offscreen(true).frames(60).screenshot(picture))
        }
        outcome => outcome,
    }
}
