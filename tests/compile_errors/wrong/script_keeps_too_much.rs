use engine::{prelude::*, scripts::*};

struct Latchkey;

#[component]
struct Door {
    names: Vec<String>,
}

#[hooks]
impl Door {
    #[script]
    async fn unlock(&self) {
        let key = Latchkey;
        wait(1.0).await;
        drop(key);
    }

    #[script]
    async fn fetch(&self) {
        std::future::ready(1).await;
    }
}

fn main() {}
