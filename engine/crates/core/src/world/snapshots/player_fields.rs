//! The fields of a service that are marked `#[player]`. Travel in time leaves them as they are now.

use super::fields::Codec;
use crate::world::hooks::{Hooks, OnGame, OnService, Owner};
use std::{any::Any, rc::Rc};

/// Copies the field out of its owner's `Box`.
type Get = Box<dyn Fn(&mut dyn Any) -> Rc<dyn Any>>;
type Set = Box<dyn Fn(&mut dyn Any, &dyn Any)>;

pub(crate) struct PlayerField {
    #[cfg_attr(not(all(feature = "storage", feature = "text")), expect(dead_code))]
    pub name: &'static str,
    pub get: Get,
    pub set: Set,
    #[cfg_attr(not(all(feature = "storage", feature = "text")), expect(dead_code))]
    pub codec: Option<Codec>,
}

/// The kinds of owner of which there is one.
#[diagnostic::on_unimplemented(
    message = "a component cannot have a `#[player]` field, since a load may remove it",
    label = "move the field to a service or to the game"
)]
pub trait OutlastsLoads: Owner {}

impl OutlastsLoads for OnGame {}
impl OutlastsLoads for OnService {}

const OWN_TYPE: &str = "a field is given its own type";

impl<T: Any, K: Owner> Hooks<T, K> {
    /// It comes after `__fields`.
    #[doc(hidden)]
    pub fn __player_field<F: Any + Clone>(
        &mut self,
        name: &'static str,
        field: fn(&mut T) -> &mut F,
        codec: Option<Codec>,
    ) where
        K: OutlastsLoads,
    {
        self.table.snapshots.player_fields.push(PlayerField {
            name,
            get: Box::new(move |owner| Rc::new(field(owner.downcast_mut::<Box<T>>().expect(OWN_TYPE)).clone())),
            set: Box::new(move |owner, value| {
                field(owner.downcast_mut::<Box<T>>().expect(OWN_TYPE))
                    .clone_from(value.downcast_ref().expect(OWN_TYPE));
            }),
            codec,
        });
    }
}
