use engine::{prelude::*, scripts::*};

#[component]
struct Door {
    names: Vec<String>,
}

#[hooks]
impl Door {
    #[script]
    async fn greet(&self) {
        let name = &self.names[0];
        wait(1.0).await;
        log::info!("{name}");
    }
}

fn main() {}
