/// Implements `Debug` as the type's name alone, so that a game's own types can derive it around one.
#[doc(hidden)]
#[macro_export]
macro_rules! __opaque_debug {
    ($($name:ident $(<$($life:lifetime),* $(,)? $($parameter:ident),*>)?),*) => {$(
        impl $(<$($life,)* $($parameter),*>)? std::fmt::Debug for $name $(<$($life,)* $($parameter),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

macro_rules! opaque_debug {
    ($($types:tt)*) => { __opaque_debug!($($types)*); };
}
