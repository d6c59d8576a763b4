//! What wins, as records put it into words.

use std::fmt::Display;

use board::{Variant, WinRule};
use text::excerpt;

use super::error::BadPart;

const FIVE: usize = 5;
/// The bits of Gomocup's rule number.
const EXACT: u8 = 1;
const RENJU: u8 = 4;
const CARO: u8 = 8;

/// The game that a record of this size holds if it names no rule: five or more in a row, or as
/// many as fit.
pub fn assumed(width: usize, height: usize) -> Result<Variant, impl Display> {
    Variant::new(width, height, FIVE.min(width.max(height)), WinRule::Freestyle)
}

pub fn is_assumed(variant: Variant) -> bool {
    assumed(variant.width(), variant.height()).is_ok_and(|assumed| assumed == variant)
}

pub fn exact(variant: Variant) -> Variant {
    variant.with_rule(WinRule::Exact).unwrap_or(variant)
}

/// The game that `name` stands for on a board like `assumed`, or `None` if it says nothing of
/// what wins.
pub fn read(name: &str, assumed: Variant) -> Result<Option<Variant>, BadPart<'_>> {
    let words = name.trim().to_lowercase();
    let says = |any: &[&str]| any.iter().any(|word| words.contains(word));
    let bits = words.parse::<u8>().ok();
    let (width, height) = (assumed.width(), assumed.height());
    let names = |bit: u8, any: &[&str]| bits.map_or_else(|| says(any), |bits| bits & bit != 0);
    let rule = if names(CARO, &["caro"]) {
        let problem = format!(
            "The rule \"{}\" is Caro, which is not played here. To take the moves as plain five \
             in a row, give the variant {width},{height},5.",
            excerpt(name)
        );
        return Err(BadPart::new(name, problem));
    } else if says(&["freestyle", "free-style", "free style"]) || words == "free" {
        Some(WinRule::Freestyle)
    } else if names(RENJU, &["renju"]) {
        Some(WinRule::Renju)
    } else if names(EXACT, &["exact", "standard"]) {
        Some(WinRule::Exact)
    } else {
        bits.and(Some(WinRule::Freestyle))
    };
    let connect = words
        .split_once(" in a row")
        .and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
    if rule.is_none() && connect.is_none() {
        return Ok(None);
    }
    Variant::new(
        width,
        height,
        connect.unwrap_or(assumed.connect()),
        rule.unwrap_or(WinRule::Freestyle),
    )
    .map(Some)
    .map_err(|error| BadPart::new(name, format_args!("By this rule, {error}.")))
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
