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
    pages!("engine-macros/docs": game component service startup hooks event vertex actions stored registry register script lerp);
}

pages! {
    "docs":
    tutorial hooks parts lifecycle tour
    drawing shapes groups text scene lights ui input audio content tilemaps physics kit scripts animation storage snapshots netplay testing tools plugins shipping web
    cheatsheet performance reliability architecture
}
