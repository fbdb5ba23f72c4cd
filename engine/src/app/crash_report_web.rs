//! Shows in the page why a game could not start.

use super::GameInfo;
use crate::{Error, platform::web};

pub(super) fn report_early(error: &Error) {
    web::show_error(&error.to_string());
}

pub(super) fn report(error: &Error, _: &GameInfo) {
    report_early(error);
}
