use super::*;

const KEYS: [Key; 3] = [Key::A, Key::Space, Key::AltLeft];
const BUTTONS: usize = KEYS.len() + 2;

/// For each button: the presses and releases that steps saw, and whether it is down.
#[game]
#[derive(Default)]
struct Edges {
    seen: [(u32, u32, bool); BUTTONS],
    typed: String,
}

#[hooks]
impl Edges {
    fn update(&mut self, keys: &Keyboard, mouse: &Mouse, pads: &Gamepads) {
        let (left, south) = (MouseButton::Left, GamepadButton::South);
        let others = [
            (mouse.was_pressed(left), mouse.was_released(left), mouse.is_down(left)),
            pads.first()
                .map_or(Default::default(), |it| (it.was_pressed(south), it.was_released(south), it.is_down(south))),
        ];
        let now = KEYS.map(|key| (keys.was_pressed(key), keys.was_released(key), keys.is_down(key))).into_iter();
        for (seen, (pressed, released, down)) in self.seen.iter_mut().zip(now.chain(others)) {
            assert_eq!(i32::from(down) - i32::from(seen.2), i32::from(pressed) - i32::from(released));
            *seen = (seen.0 + u32::from(pressed), seen.1 + u32::from(released), down);
        }
        self.typed += keys.text();
    }

    fn paused_update(&mut self, keys: &Keyboard, mouse: &Mouse, pads: &Gamepads) {
        self.update(keys, mouse, pads);
    }
}

#[test]
fn any_input_and_frame_lengths_show_each_edge_to_exactly_one_step() {
    for_seeds(100, |random| {
        let mut test = setup(Edges::default()).without_drawing().start();
        let mut model = Edges::default();
        let mut set = |button: usize, down: bool| {
            let (presses, releases, was_down) = model.seen[button];
            model.seen[button] =
                (presses + u32::from(down && !was_down), releases + u32::from(was_down && !down), down);
        };
        for _ in 0..400 {
            let (choice, down) = (random.range(0..BUTTONS + 5), random.chance(0.5));
            match choice.checked_sub(KEYS.len()) {
                None => _ = if down { test.press(KEYS[choice]) } else { test.release(KEYS[choice]) },
                Some(0) => _ = if down { test.press(MouseButton::Left) } else { test.release(MouseButton::Left) },
                Some(1) if down => _ = test.press(GamepadButton::South),
                Some(1) => _ = test.release(GamepadButton::South),
                Some(2) if random.chance(0.3) => {
                    test.set_focused(false).set_focused(true);
                    // A gamepad is read whichever window has the focus.
                    (0..BUTTONS - 1).for_each(|button| set(button, false));
                }
                Some(3) => {
                    model.typed.push(random.range(b'a'..=b'z').into());
                    test.type_text(&model.typed[model.typed.len() - 1..]);
                }
                Some(4) if down => test.cx().pause(),
                Some(4) => test.cx().resume(),
                _ => _ = test.frame(frame_time(random)),
            }
            if choice < BUTTONS {
                set(choice, down);
            }
        }
        let game = test.steps(100).game();
        assert_eq!((game.seen, &game.typed), (model.seen, &model.typed));
    });
}
