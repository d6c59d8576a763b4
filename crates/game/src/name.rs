use text::{is_unsafe, one_line};

/// What a person is called in a game: one short line, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(Box<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidName {
    #[error("a name holds at most {} characters, and this has {}", Name::MAX_LENGTH, .0)]
    TooLong(usize),
    #[error("a name holds no control characters, and this has U+{:04X}", u32::from(*.0))]
    Control(char),
}

impl Name {
    const MAX_LENGTH: usize = 40;

    /// `None` for blank text, which is what an empty form field sends.
    pub fn new(text: &str) -> Result<Option<Self>, InvalidName> {
        if let Some(control) = text.chars().find(|&c| is_unsafe(c)) {
            return Err(InvalidName::Control(control));
        }
        match text.trim().chars().count() {
            0 => Ok(None),
            1..=Self::MAX_LENGTH => Ok(Some(Self(text.trim().into()))),
            length => Err(InvalidName::TooLong(length)),
        }
    }

    /// For a name in a file, whose reader cannot be asked for another.
    pub fn shortened(text: &str) -> Option<Self> {
        Self::new(&one_line(text, Self::MAX_LENGTH)).ok()?
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_counted_in_characters() {
        let name = "李".repeat(40);
        assert_eq!(Name::new(&format!(" {name} ")).unwrap().unwrap().as_str(), name);
        assert_eq!(Name::new(&format!("{name}a")), Err(InvalidName::TooLong(41)));
        assert_eq!(Name::new("  "), Ok(None));
    }

    #[test]
    fn nothing_that_moves_a_cursor_or_reorders_text_gets_in() {
        for control in ['\0', '\n', '\t', '\x1b', '\u{9b}', '\u{2028}', '\u{202e}'] {
            assert_eq!(Name::new(&format!("Ada{control}")), Err(InvalidName::Control(control)));
        }
    }
}
