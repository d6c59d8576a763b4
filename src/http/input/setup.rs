//! A position that is set up in a request.

use board::{Cell, Mark, Variant};
use game::Setup;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::{Fields, MovesInput, lenient::unusable};
use crate::http::problem::Problem;

/// Whether its stones are on the board depends on the variant.
pub struct SetupInput(SetupFields);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetupFields {
    #[serde(rename = "X", alias = "x")]
    x: Option<MovesInput>,
    #[serde(rename = "O", alias = "o")]
    o: Option<MovesInput>,
    turn: Option<Mark>,
}

impl SetupInput {
    pub fn on(&self, variant: Variant) -> Result<Setup, Problem> {
        let SetupFields { x, o, turn } = &self.0;
        let stones = |mark: Mark, given: &Option<MovesInput>| -> Result<Vec<Cell>, Problem> {
            let cells = given.as_ref().map_or(Ok(Vec::new()), |given| given.cells(variant));
            cells.map_err(|fault| {
                // The reader of lists counts moves.
                let fault = fault.replacen("move", "stone", 1);
                Problem::invalid("setup", format_args!("{mark}'s {fault}"))
            })
        };
        Setup::new(variant, [&stones(Mark::X, x)?, &stones(Mark::O, o)?], *turn)
            .map_err(|error| Problem::invalid("setup", error))
    }
}

/// A form gives the object as JSON in a string.
impl<'de> Deserialize<'de> for SetupInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WANTED: &str = r#"an object such as {"X":["h8","i9"],"O":["h9"],"turn":"O"}"#;
        let value = Value::deserialize(deserializer)?;
        let fields = Fields::of_object(&value).ok_or_else(|| unusable(&value, WANTED))?;
        fields.map_err(Error::custom)?.parse().map(Self).map_err(Error::custom)
    }
}
