//! Shows in the page why a game could not start.

use super::Options;
use crate::{Error, base::type_name::TypeName, platform::web};

pub(super) fn report(error: &Error, _: TypeName, _: &Options) {
    web::show_error(&error.to_string());
}
