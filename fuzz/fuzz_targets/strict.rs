//! The reader of format 1.

#![no_main]

use tictactell_fuzz::is_written_and_read_back;
use workshop::import::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = format!("format: 1\n{}", String::from_utf8_lossy(bytes));
    import::read(text.as_bytes(), &Options::default()).iter().for_each(is_written_and_read_back);
});
