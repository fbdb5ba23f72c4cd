//! A menu of the kit, which reads the devices through `MenuInput`.

use super::common::*;

pub fn add(cx: &Context) -> Result {
    let menu = Menu::new(vec2(96.0, 64.0)).button(0, "Go").slider(1, "Far", 0.5).toggle(2, "On", false).visible_rows(2);
    cx.add_component(Waiter { menu, is_open: false, orders: 0 });
    Ok(())
}

#[component(layer = "screen")]
struct Waiter {
    menu: Menu<u8>,
    is_open: bool,
    orders: u32,
}

#[hooks]
impl Waiter {
    fn update(&mut self, input: &MenuInput, random: &Random) {
        if let Some(change) = next_change(random, 40, 4) {
            self.is_open = change == 0;
        }
        if self.is_open && self.menu.update(input).is_some() {
            self.orders += 1;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.is_open {
            self.menu.draw(canvas);
        }
    }
}
