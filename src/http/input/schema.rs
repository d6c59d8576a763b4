//! How the OpenAPI document describes the fields that take more than one form.

use utoipa::openapi::{
    ArrayBuilder, Object, ObjectBuilder, Ref, RefOr, Schema, Type,
    schema::{AnyOfBuilder, SchemaType},
};

pub fn cell() -> Schema {
    let about = "A number from 1, row by row from the top left, or a square such as `b2`.";
    any_of(about, [of(Type::Integer), of(Type::String)])
}

pub fn cells() -> Schema {
    ArrayBuilder::new()
        .items(RefOr::T(cell()))
        .description(Some("Cells already played by both sides, X first."))
        .into()
}

pub fn variant() -> Schema {
    let about = "`tictactoe` (the default), `gomoku`, sizes such as `4,4,3` or `15,15,5,exact`, or an object.";
    any_of(about, [of(Type::String), Ref::from_schema_name("Variant").into()])
}

pub fn board() -> Schema {
    let about = "Rows, cells, nested lists or one string. A blank is `_`, `-`, `.`, a space, `\"\"` or null.";
    let text = || {
        RefOr::from(
            ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::String, Type::Null])),
        )
    };
    any_of(about, [of(Type::String), list(text()), list(list(text()))])
}

pub fn pattern() -> Schema {
    let about = "Nine cells of `X`, `O`, `_` or `.` and a move, as a list or as text.";
    any_of(
        about,
        [
            of(Type::String),
            list(any_of("A cell, or the move.", [of(Type::String), of(Type::Integer)]).into()),
        ],
    )
}

fn of(kind: Type) -> RefOr<Schema> {
    Object::with_type(kind).into()
}

fn list(item: RefOr<Schema>) -> RefOr<Schema> {
    ArrayBuilder::new().items(item).into()
}

fn any_of<const N: usize>(about: &str, forms: [RefOr<Schema>; N]) -> Schema {
    forms.into_iter().fold(AnyOfBuilder::new().description(Some(about)), AnyOfBuilder::item).into()
}
