//! A tournament's file of openings.

#![no_main]

use board::{Position, Variant};
use contest::Openings;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in [Variant::TICTACTOE, Variant::RENJU, "20,4,5".parse().unwrap()] {
        let Ok(Openings::Listed(listed)) = Openings::parse(text, variant) else { continue };
        for cells in listed {
            assert!(cells.iter().all(|cell| cell.index() < variant.area()));
            assert!(Position::start(variant).after(&cells).unwrap().turn().is_some());
        }
    }
});
