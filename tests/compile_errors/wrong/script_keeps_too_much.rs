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
    async fn fan_out(&self, mut places: Vec<f32>) {
        all(Vec::from_iter(places.iter_mut().map(|place| tween(place, 1.0, 0.2)))).await;
    }

    #[script]
    async fn fetch(&self) {
        std::future::ready(1).await;
    }
}

fn main() {}
