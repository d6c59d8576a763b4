//! The readers of move strings, Piskvork files, SGF, PlayOK's text and RenjuNet's XML.

#![no_main]

use game::records::{GameRecord, ReadOptions, RecordFormat};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = ReadOptions { game: Some(1 + bytes.len() % 2), ..ReadOptions::default() };
    let Ok((record, _)) = GameRecord::read(bytes, options) else { return };
    for format in [RecordFormat::Sgf, RecordFormat::Piskvork, RecordFormat::Moves] {
        let Ok(written) = record.write(format) else { continue };
        let (again, _) = GameRecord::read(written.as_bytes(), ReadOptions::default())
            .expect("what is written is read back");
        assert_eq!((again.variant, &again.moves), (record.variant, &record.moves));
        assert!(format != RecordFormat::Sgf || again == record);
    }
});
