//! What wins, as records put it into words.

use std::fmt::Display;

use super::error::BadPart;
use crate::{board::Variant, text::excerpt};

const FIVE: usize = 5;
/// The bits of Gomocup's rule number.
const EXACT: u8 = 1;
const RENJU_OR_CARO: u8 = 4 | 8;

/// The game that a record of this size holds if it names no rule: five or more in a row, or as
/// many as fit.
pub fn assumed(width: usize, height: usize) -> Result<Variant, impl Display> {
    Variant::new(width, height, FIVE.min(width.max(height)), false)
}

pub fn is_assumed(variant: Variant) -> bool {
    assumed(variant.width(), variant.height()).is_ok_and(|assumed| assumed == variant)
}

pub fn exact(variant: Variant) -> Variant {
    Variant::new(variant.width(), variant.height(), variant.connect(), true).unwrap_or(variant)
}

/// The game that `name` stands for on a board like `assumed`, or `None` if it says nothing of
/// what wins.
pub fn read(name: &str, assumed: Variant) -> Result<Option<Variant>, BadPart<'_>> {
    let words = name.trim().to_lowercase();
    let says = |any: &[&str]| any.iter().any(|word| words.contains(word));
    let bits = words.parse::<u8>().ok();
    let (width, height) = (assumed.width(), assumed.height());
    let is_free = says(&["free"]);
    if bits.is_some_and(|bits| bits & RENJU_OR_CARO != 0) || (says(&["renju", "caro"]) && !is_free)
    {
        let problem = format!(
            "The rule \"{}\" is Renju or Caro, which are not played here. To take the moves as \
             plain five in a row, give the variant {width},{height},5.",
            excerpt(name)
        );
        return Err(BadPart::new(name, problem));
    }
    let is_exact = bits.map_or(says(&["exact", "standard"]) && !is_free, |bits| bits & EXACT != 0);
    let connect = words
        .split_once(" in a row")
        .and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
    if !(is_free || is_exact || bits.is_some() || connect.is_some()) {
        return Ok(None);
    }
    Variant::new(width, height, connect.unwrap_or(assumed.connect()), is_exact)
        .map(Some)
        .map_err(|error| BadPart::new(name, format_args!("By this rule, {error}.")))
}

/// Gomocup's names for five in a row, and plain words for the rest.
pub fn write(variant: Variant) -> String {
    match (variant.connect(), variant.is_exact()) {
        (FIVE, false) => "Freestyle".into(),
        (FIVE, true) => "Standard".into(),
        (connect, false) => format!("{connect} in a row"),
        (connect, true) => format!("exactly {connect} in a row"),
    }
}
