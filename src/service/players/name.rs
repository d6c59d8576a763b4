//! Which names a player may have, and which of them count as the same.

use std::str::FromStr;

use engine::Level;
use game::{InvalidName, Name};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use uuid::Uuid;

use crate::{
    opponent::{ComputerSettings, Roster},
    store::{Key, Kind},
};

/// Drawn as a space, though Unicode does not call it one.
const BRAILLE_BLANK: char = '\u{2800}';

/// Composed, with single spaces.
#[derive(Clone, Debug)]
pub struct PlayerName(Name);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPlayerName {
    #[error("a name has at least 2 characters that can be seen")]
    TooShort,
    #[error("two dots cannot stand in an address, so they cannot be a name")]
    Dots,
    #[error(transparent)]
    Name(#[from] InvalidName),
}

impl PlayerName {
    /// Where the name is looked up.
    pub(super) fn key(&self) -> Key {
        key(&looks(self.0.as_str())[0])
    }

    /// All that it takes up. Names that share one cannot both be had.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        let mut keys = looks(self.0.as_str()).map(|look| key(&look)).to_vec();
        keys.dedup();
        keys.into_iter()
    }

    pub(super) fn spells(&self, name: &Name) -> bool {
        folded(self.0.as_str()) == folded(name.as_str())
    }

    /// Whether it could be taken for a route's word or for the computer.
    pub(super) fn is_reserved(&self, roster: &Roster) -> bool {
        let words = ["me", "computer", ComputerSettings::HUMAN].into_iter();
        let opponents = words.chain(roster.opponents(None).map(|(name, _)| name));
        let levels = Level::all().flat_map(|it| [format!("level{it}"), format!("level {it}")]);
        let own = looks(self.0.as_str());
        let mut reserved = opponents.map(str::to_owned).chain(levels).flat_map(|name| looks(&name));
        reserved.any(|look| own.contains(&look))
    }
}

impl FromStr for PlayerName {
    type Err = InvalidPlayerName;

    fn from_str(text: &str) -> Result<Self, InvalidPlayerName> {
        let composed: String = text.trim().nfc().collect();
        // Before the spaces are tidied, which would hide a line break.
        Name::new(&composed)?;
        let name = single_spaced(&composed);
        let is_seen = |c: &char| *c != ' ' && skeleton(&c.to_string()).next().is_some();
        match Name::new(&name)? {
            Some(_) if name == ".." => Err(InvalidPlayerName::Dots),
            Some(valid) if name.chars().filter(is_seen).count() >= 2 => Ok(Self(valid)),
            _ => Err(InvalidPlayerName::TooShort),
        }
    }
}

impl From<PlayerName> for Name {
    fn from(name: PlayerName) -> Self {
        name.0
    }
}

impl From<Name> for PlayerName {
    fn from(name: Name) -> Self {
        Self(name)
    }
}

/// With the case set aside before the look, and after: `Ian` passes both for `ian` and for `lan`.
fn looks(name: &str) -> [String; 2] {
    let look = |text: &str| single_spaced(&skeleton(text).collect::<String>());
    [look(&folded(name)), look(&folded(&look(&name.nfkc().collect::<String>())))]
}

fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_uppercase().to_lowercase()
}

fn single_spaced(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c == BRAILLE_BLANK);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn key(look: &str) -> Key {
    let digest = Sha256::digest(look);
    Kind::Name.key(Uuid::from_bytes(*digest.first_chunk().expect("a digest has 32 bytes")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> PlayerName {
        text.parse().unwrap()
    }

    fn clash(one: &str, other: &str) -> bool {
        name(one).keys().any(|key| name(other).keys().any(|taken| taken == key))
    }

    #[test]
    fn names_that_differ_only_in_case_or_look_clash() {
        for (one, other) in [
            ("Ann", "aNN"),
            ("Ann", "\u{410}nn"),
            ("Ann", "Ａｎｎ"),
            ("Ann", "𝐀𝐧𝐧"),
            ("Ann", "A\u{200b}nn"),
            ("Ann", "Ann \u{3164}"),
            ("Ann", "Ann\u{2800}"),
            ("Ann Lee", "Ann\u{a0} Lee"),
            ("Ian", "lan"),
            ("Ian", "ian"),
            ("hannah", "\u{41d}annah"),
            ("Bob", "B0b"),
            ("Zoë", "Zoe\u{308}"),
            ("Straße", "STRASSE"),
            ("ΣΑΣ", "σασ"),
        ] {
            assert!(clash(one, other), "{one} and {other}");
        }
        for (one, other) in [("Ann", "Anna"), ("Zoe", "Zoë"), ("李明", "李朋"), ("p1", "p11")]
        {
            assert!(!clash(one, other), "{one} and {other}");
        }
    }

    #[test]
    fn a_name_has_2_to_40_characters_that_can_be_seen() {
        for text in
            ["", "A", " A ", "A\u{200b}", "\u{3164}\u{3164}", "..", "A\nB", &"李".repeat(41)]
        {
            assert!(text.parse::<PlayerName>().is_err(), "{text}");
        }
        assert_eq!(Name::from(name(" Zoe\u{308}  B\n")).as_str(), "Zoë B");
        assert!("李".repeat(40).parse::<PlayerName>().is_ok());
    }

    #[test]
    fn nobody_passes_for_the_computer() {
        let roster = Roster::built_in();
        for text in ["me", "ME", "rne", "Perfect", "se\u{430}rch", "Level 8", "human"] {
            assert!(name(text).is_reserved(&roster), "{text}");
        }
        assert!(!name("Mel").is_reserved(&roster));
    }
}
