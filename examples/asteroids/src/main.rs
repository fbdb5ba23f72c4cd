use asteroids::Asteroids;
use engine::{ErrorKind, Options};

fn main() -> engine::Result {
    match Asteroids::default().run() {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            eprintln!("{error}.\nPlaying five seconds of the demo offscreen instead.");
            let picture = std::env::temp_dir().join(format!("asteroids-{}.png", std::process::id()));
            Asteroids::default().run_with(Options::new().offscreen(true).frames(300).screenshot(&picture))?;
            println!("Saved a picture: {}", picture.display());
            Ok(())
        }
        outcome => outcome,
    }
}
