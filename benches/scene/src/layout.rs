//! Where the items of the scenes from real games are, and what they show.

/// `sheets`. An item's label is its number in four digits.
pub mod sheets {
    /// How many sheets there are.
    pub const COUNT: usize = 8;
    /// The side of a cell.
    pub const CELL: f32 = 32.0;
    /// How far below the item's top its label starts.
    pub const LABEL_DROP: f32 = 32.0;

    /// An item's sheet, and the top left of its cell.
    #[inline]
    pub fn cell(item: usize) -> (usize, [f32; 2]) {
        let cell = item * 37 % 4096;
        (item * item % 1009 % COUNT, [cell % 64, cell / 64].map(|index| index as f32 * CELL))
    }
}

/// `glow`. Every second item is added. Each bounces inside its clip, with its middle as far as the edges.
pub mod glow {
    /// How many clips there are. They fill the window, twenty to a row, and have equally many items.
    pub const CLIPS: usize = 200;
    /// Of each.
    pub const CLIP_SIZE: [u32; 2] = [64, 72];

    /// The top left of a clip.
    #[inline]
    pub fn corner(clip: usize) -> [f32; 2] {
        [(clip % 20) as u32 * CLIP_SIZE[0], (clip / 20) as u32 * CLIP_SIZE[1]].map(|pixels| pixels as f32)
    }
}

/// `still`. The items lie in rows, each a little off its point of a square grid. The camera is that of `tiles`.
pub mod still {
    /// The distance between the points of the grid.
    pub const PITCH: usize = 8;

    /// An item's top left.
    pub fn place(item: usize, columns: usize) -> [f32; 2] {
        let jitter = item * item % 1009;
        [item % columns * PITCH + jitter % PITCH, item / columns * PITCH + jitter / PITCH % PITCH].map(|it| it as f32)
    }

    /// The items that change in a frame, each with its new cell of the sheet. At first an item has its number's.
    #[inline]
    pub fn changes(count: usize, frame: u32) -> impl Iterator<Item = (usize, usize)> {
        let frame = frame as usize;
        (0..count / 100).map(move |hundred| (hundred * 100 + (frame + hundred * 37) % 100, (hundred + frame) % 16))
    }
}

/// `rpg`: a map, the actors sorted by y, a fountain, numbers over some actors, and a HUD in the window's coordinates.
pub mod rpg {
    use std::fmt;

    /// Of the map, in cells.
    pub const SIDE: usize = 200;
    /// How far the actors go, which is further than the camera sees.
    pub const ROOM: [u32; 2] = [1584, 944];
    /// In the fountain.
    pub const PARTICLES: usize = 10_000;
    /// One actor in so many has a number.
    pub const NUMBERED: usize = 20;
    /// How far above the actor's top its number starts.
    pub const NUMBER_RISE: f32 = 14.0;
    /// The HUD's panel and bars: the left, top, width and height, and the colour.
    pub const BOXES: [([f32; 4], [u8; 4]); 3] = [
        ([8.0, 8.0, 320.0, 80.0], [0, 0, 0, 200]),
        ([16.0, 16.0, 240.0, 10.0], [240, 80, 60, 255]),
        ([16.0, 30.0, 180.0, 10.0], [70, 130, 250, 255]),
    ];
    /// Where the HUD's line of text starts.
    pub const CAPTION: [f32; 2] = [16.0, 66.0];

    /// The HUD's icons: the cell of the sheet, and the top left.
    pub fn icons() -> impl Iterator<Item = (usize, [f32; 2])> {
        (0..10).map(|icon| (icon, [16.0 + icon as f32 * 20.0, 46.0]))
    }

    /// The point of the map that is at the window's top left.
    pub fn scroll(frame: u32) -> [u32; 2] {
        [4 * frame % 320, 3 * frame % 240]
    }

    /// An actor's cell of the sheet.
    #[inline]
    pub fn cell(actor: usize, frame: u32) -> usize {
        actor % 4 * 4 + (actor / 4 + frame as usize) / 8 % 4
    }

    /// What is written over an actor.
    pub fn number(actor: usize, frame: u32) -> impl fmt::Display {
        (actor * 37 + frame as usize) % 1000
    }
}

/// `horde`: centred enemies that are sorted by y, then a fifth as many bullets, then numbers over some enemies.
pub mod horde {
    /// There is a bullet for so many enemies. The bullets' bodies follow the enemies'.
    pub const ENEMIES_PER_BULLET: usize = 5;
    /// One enemy in so many has a number.
    pub const NUMBERED: usize = 50;

    /// Whether an enemy is drawn all white. A tenth are.
    #[inline]
    pub fn is_flashing(enemy: usize, frame: u32) -> bool {
        (enemy * 7919 % 1009 + frame as usize / 6).is_multiple_of(10)
    }

    /// The value and the scale of an enemy's number. Each starts at twice its size, and shrinks until the next.
    pub fn number(enemy: usize, frame: u32) -> (usize, f32) {
        let hits = f64::from(frame) * 0.0237 + enemy as f64 * 0.01237;
        ((enemy + hits as usize * 37) % 1000, 2.0 - hits.fract() as f32)
    }
}
