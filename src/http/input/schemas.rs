//! The OpenAPI schemas that cannot be derived, since their fields take more than one form.

use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{
    BoardInput, CellInput, ClockInput, FileInput, LevelInput, MovesInput, NameInput, PatternInput,
    SetupInput, TokenInput, VariantInput,
};

macro_rules! schemas {
    ($($type:ty: $schema:tt)*) => {$(
        impl ToSchema for $type {}

        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                serde_json::from_value(json!($schema)).expect("the tests build the document")
            }
        }
    )*};
}

fn named(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn list(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

schemas! {
    LevelInput: {
        "description": "How well `search` plays. Without it, at full strength.",
        "type": "integer", "minimum": 1, "maximum": 8,
    }
    FileInput: {"type": "string", "format": "binary"}
    CellInput: {
        "description": "A number from 1, row by row from the top left, or a square such as `b2`.",
        "anyOf": [{"type": "integer"}, {"type": "string"}],
    }
    MovesInput: {
        "description": "Cells already played by both sides, by turns: a list, or one string.",
        "anyOf": [list(json!(CellInput::schema())), {"type": "string"}],
    }
    SetupInput: {
        "description": "Any numbers of stones to begin from. `moves` go on from them.",
        "type": "object", "additionalProperties": false,
        "properties": {
            "X": list(json!(CellInput::schema())),
            "O": list(json!(CellInput::schema())),
            "turn": named("Mark"),
        },
    }
    VariantInput: {
        "description": "`tictactoe` (the default), `gomoku`, `renju`, sizes such as `4,4,3` or `15,15,5,exact`, or an object.",
        "anyOf": [{"type": "string"}, named("Variant")],
    }
    ClockInput: {
        "description": "Minutes plus seconds, such as `5+3`, or an object.",
        "anyOf": [{"type": "string"}, named("TimeControl")],
    }
    NameInput: {
        "description": "What the other side and spectators call you, in any script.",
        "type": "string", "maxLength": 40,
    }
    TokenInput: {
        "description": "A secret of your own choosing, which makes the request safe to repeat.",
        "type": "string", "pattern": "^[A-Za-z0-9._~-]{22,128}$",
    }
    BoardInput: {
        "description": "Rows, cells, nested lists or one string. A blank is `_`, `-`, `.`, a space, `\"\"` or null.",
        "anyOf": [
            {"type": "string"},
            list(json!({"type": ["string", "null"]})),
            list(list(json!({"type": ["string", "null"]}))),
        ],
    }
    PatternInput: {
        "description": "Nine cells of `X`, `O`, `_` or `.` and a move, as a list or as text.",
        "anyOf": [{"type": "string"}, list(json!({"anyOf": [{"type": "string"}, {"type": "integer"}]}))],
    }
}
