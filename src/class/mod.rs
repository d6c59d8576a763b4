//! A class's work as a learning platform exports it, and each student's marks.

mod bots;
mod export;
mod file_name;
mod folder;
pub mod gradescope;
mod marked;
mod marker;
mod points;
pub mod sheet;
mod work;

pub use self::{
    bots::{BotFinder, BotWork, digest, with_imports},
    export::{Export, Student, Submission},
    file_name::report_names,
    marked::Marked,
    marker::Marker,
    points::{Criterion, Points, total},
};
