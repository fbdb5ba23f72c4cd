//! The pictures and sounds that several components share.

use engine::{graphics::DrawSprite, prelude::*, ui::*};

/// The cells of props.png, in order.
#[derive(Clone, Copy)]
pub enum Prop {
    Crate,
    Brazier,
    Torch,
    Hearth,
    Gate,
    Door,
    Plate,
    Chest,
    OpenChest,
    Pot,
    Sign,
    Lever,
    Stairs,
    Holes,
    Spikes,
    Crystal,
    Nest,
}

/// The cells of icons.png, in order.
#[derive(Clone, Copy)]
pub enum Icon {
    Sword,
    CinderBlade,
    Lantern,
    Boots,
    Bell,
    Potion,
    Key,
    Ember,
    Coin,
    Heart,
    LostHeart,
}

#[service(transient)]
pub struct Art {
    props: SpriteSheet,
    icons: SpriteSheet,
}

#[hooks]
impl Art {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            props: SpriteSheet::from_grid(content.load("props.png")?, (32, 32))?,
            icons: SpriteSheet::from_grid(content.load("icons.png")?, (16, 16))?,
        })
    }
}

impl Art {
    /// Draws a prop so that it stands in the cell around the origin.
    pub fn prop<'a>(&'a self, canvas: &'a mut Canvas, prop: Prop) -> DrawSprite<'a> {
        self.props.draw(canvas, prop as usize, Vec2::ZERO).origin(vec2(16.0, 24.0))
    }

    pub fn icon<'a>(&'a self, canvas: &'a mut Canvas, icon: Icon, center: Vec2) -> DrawSprite<'a> {
        self.icons.draw(canvas, icon as usize, center).centered()
    }

    /// The small icons come without their clear margin.
    #[track_caller]
    pub fn show<'a>(&self, ui: &'a Ui, icon: Icon) -> Element<'a, kind::Image> {
        let cell = Rect::new(16.0 * f32::from(icon as u8), 0.0, 16.0, 16.0);
        let is_small = matches!(icon, Icon::Coin | Icon::Heart | Icon::LostHeart);
        ui.image(self.icons.texture()).source(if is_small { Rect::new(cell.x + 4.0, 4.0, 9.0, 8.0) } else { cell })
    }
}

/// The dark patch under whoever stands at the origin.
pub fn draw_shadow(canvas: &mut Canvas, size: Vec2) {
    canvas.rect(Rect::from_center(vec2(0.0, 3.0), size), Color::BLACK.with_alpha(0.25)).rounded(size.y / 2.0);
}

/// An animator that runs through the two frames of a small creature.
pub fn creature(name: &str, content: &Content) -> engine::Result<Animator> {
    let sheet = SpriteSheet::from_grid(content.load(format!("creatures/{name}.png"))?, (16, 12))?;
    let mut animator = Animator::new(sheet.with_animation(Animation::new("run", 0..2, 9.0))?);
    animator.play("run")?;
    Ok(animator)
}

macro_rules! sounds {
    ($($name:ident)*) => {
        /// One field for each file in the folder `sounds`.
        #[service(transient)]
        pub struct Sounds { $(pub $name: Sound,)* }

        #[hooks]
        impl Sounds {
            fn new(content: &Content) -> engine::Result<Self> {
                Ok(Self { $($name: content.load(concat!("sounds/", stringify!($name), ".wav"))?,)* })
            }
        }
    };
}

sounds!(chime coin dash drink fire gate hit hurt kindle roar smash squeak swing thud tick);
