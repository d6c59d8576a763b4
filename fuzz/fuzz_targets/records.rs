//! The readers of move strings, Piskvork files and SGF.

#![no_main]

use game::records::{GameRecord, RecordFormat};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(record) = GameRecord::read(&String::from_utf8_lossy(bytes), None) else { return };
    let again = GameRecord::read(&record.write(RecordFormat::Sgf).expect("SGF holds any game"), None).expect("SGF is read back");
    assert_eq!((again.variant, again.moves), (record.variant, record.moves));
});
