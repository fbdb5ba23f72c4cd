//! Makes the code in the manual doctests.

#[doc = include_str!("../../README.md")]
mod readme {}

macro_rules! pages {
    ($folder:literal: $($page:ident)*) => {$(
        #[doc = include_str!(concat!("../../", $folder, "/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

mod attributes {
    pages!("engine-macros/docs": game component service startup hooks event vertex actions stored registry register);
}

pages! {
    "docs":
    architecture cheatsheet reliability shipping tour tutorial xna
    audio content drawing hooks hosting imgui input inspector replay kit lifecycle links live passes performance plugins sheets snapshots storage
    testing tilemaps web window lights navigation netplay physics scene text translation ui
}
