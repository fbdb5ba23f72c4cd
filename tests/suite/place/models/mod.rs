//! Generated games of a real size, checked against plain models.

mod cameras;
mod crowds;
mod look_ups;
mod paths;
mod pictures;
mod rows;
mod sequences;
