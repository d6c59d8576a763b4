//! The readers of Python, notebooks, JSON and everything else.

#![no_main]

use tictactell_fuzz::is_written_and_read_back;
use workshop::import::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let digits = Options {
        computer: Some('1'.into()),
        opponent: "-1".parse().ok(),
        blank: Some('0'.into()),
        ..Options::default()
    };
    for options in [Options::default(), digits] {
        import::read(bytes, &options).iter().for_each(is_written_and_read_back);
    }
});
