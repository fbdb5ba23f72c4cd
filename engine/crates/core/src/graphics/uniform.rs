//! The values that can be handed to a shader.

use super::{Color, RenderTarget, Texture};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// A value that a shader sees as floats: `f32`, glam's vectors and matrices, [`Color`] or an array of `f32`.
#[diagnostic::on_unimplemented(
    message = "a shader cannot read `{Self}` as floats",
    label = "use `f32`, `Vec2`, `Vec3`, `Vec4`, `Color` or `[f32; N]`"
)]
pub trait Floats {
    /// How many there are.
    const COUNT: usize;

    /// Appends [`COUNT`](Self::COUNT) floats.
    fn write(&self, out: &mut Vec<f32>);
}

macro_rules! floats {
    ($($type:ty: $count:literal, |$value:ident| $array:expr;)*) => {$(
        impl Floats for $type {
            const COUNT: usize = $count;

            fn write(&self, out: &mut Vec<f32>) {
                let $value = self;
                out.extend($array);
            }
        }

        impl UniformValue for $type {}

        impl Sealed for $type {
            fn data(&self, floats: &mut Vec<f32>) -> UniformData<'_> {
                self.write(floats);
                UniformData::Floats { each: $count }
            }
        }
    )*};
}

floats! {
    f32: 1, |value| [*value];
    Vec2: 2, |value| value.to_array();
    Vec3: 3, |value| value.to_array();
    Vec4: 4, |value| value.to_array();
    Color: 4, |value| [value.r, value.g, value.b, value.a];
    Mat3: 9, |value| value.to_cols_array();
    Mat4: 16, |value| value.to_cols_array();
}

impl<const N: usize> Floats for [f32; N] {
    const COUNT: usize = N;

    fn write(&self, out: &mut Vec<f32>) {
        out.extend(self);
    }
}

/// A value for a shader's `uniform`: `f32`, `Vec2`, `Vec3`, `Vec4`, [`Color`] (a `vec4` with straight alpha), `Mat3`,
/// `Mat4`, a slice of those for an array, `i32`, `bool`, or a `&Texture` or `&RenderTarget` for a `sampler2D`.
pub trait UniformValue: Sealed {}

pub(super) use sealed::{Sealed, UniformData};

mod sealed {
    pub trait Sealed {
        fn data(&self, floats: &mut Vec<f32>) -> UniformData<'_>;
    }

    pub enum UniformData<'a> {
        Floats { each: usize },
        Integer(i32),
        Texture(&'a super::Texture),
    }
}

impl<T: Floats> UniformValue for &[T] {}

impl<T: Floats> Sealed for &[T] {
    fn data(&self, floats: &mut Vec<f32>) -> UniformData<'_> {
        self.iter().for_each(|value| value.write(floats));
        UniformData::Floats { each: T::COUNT }
    }
}

macro_rules! uniforms {
    ($($type:ty: |$value:ident| $data:expr;)*) => {$(
        impl UniformValue for $type {}

        impl Sealed for $type {
            fn data(&self, _: &mut Vec<f32>) -> UniformData<'_> {
                let $value = *self;
                $data
            }
        }
    )*};
}

uniforms! {
    i32: |value| UniformData::Integer(value);
    bool: |value| UniformData::Integer(value.into());
    &Texture: |value| UniformData::Texture(value);
    &RenderTarget: |value| UniformData::Texture(value);
}
