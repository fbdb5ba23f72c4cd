//! Makes the code in the manual doctests.

#[doc = include_str!("../../README.md")]
mod readme {}

macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = include_str!(concat!("../../docs/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

pages! {
    architecture cheatsheet reliability shipping tour tutorial xna
    audio content drawing hooks hosting imgui input inspector replay kit lifecycle links live passes performance plugins sheets snapshots storage
    testing tilemaps window
}
