/// One moving item.
#[derive(Clone, Copy)]
pub struct Body {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    velocity: [f32; 2],
}

impl Body {
    /// The same ones in every program. No edge falls on the middle of a pixel.
    pub fn scatter(count: usize, limit: [f32; 2]) -> Vec<Self> {
        let mut state = 12345_u64;
        let mut eighths = |below: f32| {
            state = state * 48271 % 2_147_483_647;
            (state % below as u64) as f32 / 8.0
        };
        let body = |_| {
            let [x, y] = limit.map(|side| eighths(side * 8.0) + 1.0 / 16.0);
            Self { x, y, velocity: [eighths(65.0) - 4.0, eighths(65.0) - 4.0] }
        };
        (0..count).map(body).collect()
    }

    /// Moves it, or turns it round where it would leave the area from the origin to `limit`.
    #[inline]
    pub fn step(&mut self, limit: [f32; 2]) {
        let bounce = |place: &mut f32, speed: &mut f32, limit: f32| {
            let next = *place + *speed;
            if next < 0.0 || next > limit { *speed = -*speed } else { *place = next }
        };
        bounce(&mut self.x, &mut self.velocity[0], limit[0]);
        bounce(&mut self.y, &mut self.velocity[1], limit[1]);
    }
}

/// How an item of `turned` is drawn about its middle.
pub struct Turn {
    /// Clockwise, in radians.
    pub angle: f32,
    /// From 0.5 to 2.
    pub scale: f32,
}

impl Turn {
    /// In a frame.
    #[inline]
    pub fn of(item: usize, frame: u32) -> Self {
        Self { angle: (item % 64) as f32 * 0.1 + frame as f32 * 0.02, scale: 0.5 + (item % 16) as f32 / 10.0 }
    }
}

/// The map of `tiles`, whose cells are 16 pixels wide.
pub mod tiles {
    /// The cells of a square map along its rows, as numbers in the sheet.
    pub fn map(side: usize) -> Vec<u8> {
        (0..side).flat_map(|y| (0..side).map(move |x| ((x * 7 + y * 13 + x * y) % 16) as u8)).collect()
    }

    /// The point of the map that is at the window's top left.
    pub fn scroll(side: usize, frame: u32) -> [u32; 2] {
        let room = (side as u32 * 16).saturating_sub(crate::WIDTH + 16).max(1);
        [4 * frame % room, 3 * frame % room]
    }
}

/// The emitter of `particles`. Each is sprite 0, sent in any direction, and fades from white to clear red.
pub mod fountain {
    /// Where they start.
    pub const SOURCE: [f32; 2] = [640.0, 300.0];
    /// The time that a frame stands for, in seconds.
    pub const STEP: f32 = 1.0 / 60.0;
    /// How many steps each lives. As many are run before the first frame.
    pub const STEPS_ALIVE: usize = 120;
    /// The least and the greatest, in pixels a second.
    pub const SPEED: [f32; 2] = [20.0, 160.0];
    /// In pixels a second squared.
    pub const GRAVITY: f32 = 40.0;
    /// The width at birth and at death.
    pub const SIZE: [f32; 2] = [8.0, 2.0];
}
