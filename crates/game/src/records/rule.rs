//! What wins, as records put it into words.

use board::{InvalidVariant, Variant, WinRule};

const FIVE: usize = 5;
/// The bits of Gomocup's rule number.
const EXACT: u8 = 1;
const RENJU: u8 = 4;
const CARO: u8 = 8;

/// Parts of names, in lower case. The first row that fits counts, since some names hold others.
const NAMES: [(&[&str], RuleName); 9] = [
    (&["caro"], RuleName::Caro),
    (&["pente", "ninuki", "connect6", "connect 6"], RuleName::Unknown),
    (
        &["freestyle", "free-style", "free style", "fastgame", "无禁", "無禁"],
        RuleName::Wins(WinRule::Freestyle),
    ),
    (
        &["renju", "連珠", "连珠", "렌주", "рэндзю", "рендзю", "有禁", "禁手"],
        RuleName::Wins(WinRule::Renju),
    ),
    // Renju's opening rules.
    (
        &[
            "soosyrv",
            "soosõrv",
            "taraguchi",
            "tarannikov",
            "yamaguchi",
            "yamasyrv",
            "sakata",
            "jonsson",
            "lianhuan",
            "swap-5",
            "索索夫",
            "塔拉",
            "山口",
            "五手两打",
        ],
        RuleName::Wins(WinRule::Renju),
    ),
    (&["exact", "standard", "标准", "標準"], RuleName::Wins(WinRule::Exact)),
    (&["自由"], RuleName::Wins(WinRule::Freestyle)),
    (
        &["gomoku", "gobang", "omok", "swap2", "swap 2", "in a row", "五子", "五目", "오목"],
        RuleName::Gomoku,
    ),
    (&["japanese", "chinese", "korean"], RuleName::Go),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleName {
    Wins(WinRule),
    /// Says nothing of longer lines.
    Gomoku,
    /// What an editor for Go writes by itself.
    Go,
    Caro,
    Unknown,
}

impl RuleName {
    pub fn read(name: &str) -> Self {
        let name = name.trim().to_lowercase();
        let has_word = |word| name.split(|c: char| !c.is_alphabetic()).any(|found| found == word);
        let listed = NAMES.iter().find(|(parts, _)| parts.iter().any(|part| name.contains(part)));
        match (name.parse::<u8>(), listed) {
            (Ok(16..), _) => Self::Unknown,
            (Ok(bits), _) if bits & CARO != 0 => Self::Caro,
            (Ok(bits), _) if bits & RENJU != 0 => Self::Wins(WinRule::Renju),
            (Ok(bits), _) => Self::Wins(WinRule::exact_if(bits & EXACT != 0)),
            (_, Some(&(_, rule))) => rule,
            _ if has_word("rif") => Self::Wins(WinRule::Renju),
            _ if name == "free" => Self::Wins(WinRule::Freestyle),
            _ => Self::Unknown,
        }
    }
}

/// The length in a name such as `exactly 4 in a row`.
pub fn connect(name: &str) -> Option<usize> {
    name.to_lowercase().split_once(" in a row")?.0.rsplit(' ').next()?.parse().ok()
}

/// The game that a record of this size holds if it names no rule: five or more in a row, or as
/// many as fit.
pub fn assumed(width: usize, height: usize) -> Result<Variant, InvalidVariant> {
    Variant::new(width, height, FIVE.min(width.max(height)), WinRule::Freestyle)
}

/// Gomocup's names for five in a row, and plain words for the rest.
pub fn write(variant: Variant) -> String {
    match (variant.connect(), variant.rule()) {
        (_, WinRule::Renju) => "Renju".into(),
        (FIVE, WinRule::Freestyle) => "Freestyle".into(),
        (FIVE, WinRule::Exact) => "Standard".into(),
        (connect, WinRule::Freestyle) => format!("{connect} in a row"),
        (connect, WinRule::Exact) => format!("exactly {connect} in a row"),
    }
}
