//! For `fuzz/`: each parser, with what must hold of whatever it accepts.

use crate::{
    format::{self, write},
    game::records::{GameRecord, RecordFormat},
    import::{self, Options},
    pattern::{Pattern, Rulebook},
};

/// The readers of Python, notebooks, JSON and everything else.
pub fn lists(bytes: &[u8]) {
    let digits = Options {
        computer: Some('1'),
        opponent: Some('2'),
        blank: Some('0'),
        ..Options::default()
    };
    for options in [Options::default(), digits] {
        import::read(bytes, &options).iter().for_each(is_written_and_read_back);
    }
}

/// The reader of format 1.
pub fn strict(bytes: &[u8]) {
    let text = format!("format: 1\n{}", String::from_utf8_lossy(bytes));
    import::read(text.as_bytes(), &Options::default()).iter().for_each(is_written_and_read_back);
}

/// The readers of move strings, Piskvork files and SGF.
pub fn records(bytes: &[u8]) {
    let Ok(record) = GameRecord::read(&String::from_utf8_lossy(bytes), None) else { return };
    let again = GameRecord::read(&record.write(RecordFormat::Sgf), None).expect("SGF is read back");
    assert_eq!((again.variant, again.moves), (record.variant, record.moves));
}

fn is_written_and_read_back(rulebook: &Rulebook) {
    let patterns = |rulebook: &Rulebook| -> Vec<Pattern> {
        rulebook.rules().iter().map(|rule| rule.pattern.clone()).collect()
    };
    let again = format::strict(&write::text(rulebook)).expect("format 1 is read back");
    assert_eq!(patterns(&again), patterns(rulebook));
}
