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
    drawing hooks hosting imgui input links lifecycle passes performance testing window
}
