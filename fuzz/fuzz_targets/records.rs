#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tictactell::bench::fuzz::records(bytes));
