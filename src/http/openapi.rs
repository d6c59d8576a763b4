//! What the OpenAPI document needs beyond the handlers' own annotations.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::{
    OpenApi,
    openapi::{
        self, ContentBuilder, HeaderBuilder, Object, PathItem, Ref, RefOr, Required,
        ResponseBuilder, Schema, Type,
        example::ExampleBuilder,
        path::{Operation, Parameter, ParameterBuilder, ParameterIn},
        schema::AnyOfBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::router::UtoipaMethodRouter;

use super::{
    problem::{self, Code, ProblemBody},
    wire::{PlainMove, TimeControlBody},
};

/// The enums that a later release may add values to.
const OPEN_ENUMS: [&str; 9] = [
    "Code",
    "DecidedBy",
    "EndedBy",
    "MoveVerdict",
    "OfferKind",
    "OpeningRule",
    "Status",
    "WarningCode",
    "WinRule",
];

#[derive(OpenApi)]
#[openapi(
    info(description = "Tic-tac-toe and Gomoku against a computer that shows the pattern behind each move.\n\n\
        Cells count from 1, row by row from the top left. Bodies may be JSON or a form, whatever their `Content-Type`. \
        With `Accept: text/plain`, games and analyses come drawn for a terminal. \
        Expect new fields, and new values of `code`, `status` and `decided_by`."),
    // Relative, so that the document works behind a proxy's path prefix.
    servers((url = ".")),
    security((), ("token" = [])),
    components(schemas(ProblemBody, PlainMove, TimeControlBody)),
    tags(
        (name = "games", description = "Play, watch and take back"),
        (name = "coach", description = "Reviews, puzzles and records"),
        (name = "online", description = "Find a game, take a seat and make offers"),
        (name = "players", description = "Names, lists of games, challenges and ratings"),
        (name = "boards", description = "Questions that need no game"),
        (name = "rulebooks", description = "Read, prove and repair lists of patterns"),
        (name = "service", description = "For whoever runs the server"),
    ),
)]
struct ApiOutline;

pub fn outline() -> openapi::OpenApi {
    let mut outline = ApiOutline::openapi();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    outline.components.get_or_insert_default().add_security_scheme("token", bearer);
    outline
}

/// Documents the errors that a route can give: `codes`, and those that any request can meet.
pub fn with_errors<S>(
    mut route: UtoipaMethodRouter<S>,
    codes: &[&[Code]],
) -> UtoipaMethodRouter<S> {
    const ANYWHERE: &[Code] =
        &[Code::MalformedBody, Code::TooLarge, Code::RateLimited, Code::Internal, Code::Busy];
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for &code in codes.iter().copied().flatten().chain(ANYWHERE) {
        by_status.entry(code.describe().0.as_u16()).or_default().push(code);
    }
    for operation in route.1.paths.values_mut().flat_map(operations) {
        if by_status.contains_key(&412) {
            operation.parameters.get_or_insert_default().push(if_match().into());
        }
        for (&status, codes) in &by_status {
            operation.responses.responses.insert(status.to_string(), errors(status, codes).into());
        }
    }
    route
}

/// Says two things in the way that client generators understand: a body with no required field may
/// be left out, and some enums are open.
pub fn for_generators(mut document: openapi::OpenApi) -> openapi::OpenApi {
    let schemas = &mut document.components.get_or_insert_default().schemas;
    let requires_nothing = |schema: &RefOr<Schema>| match schema {
        RefOr::Ref(Ref { ref_location, .. }) => matches!(
            ref_location.rsplit('/').next().and_then(|name| schemas.get(name)),
            Some(RefOr::T(Schema::Object(object))) if object.required.is_empty()
        ),
        RefOr::T(_) => false,
    };
    for operation in document.paths.paths.values_mut().flat_map(operations) {
        if let Some(RefOr::T(body)) = &mut operation.request_body
            && let Some(RefOr::T(json)) = body.content.get("application/json")
            && json.schema.as_ref().is_some_and(requires_nothing)
        {
            body.required = Some(Required::False);
        }
    }
    for name in OPEN_ENUMS {
        let Some(RefOr::T(Schema::Object(mut known))) = schemas.remove(name) else {
            unreachable!("{name} is an enum of the API")
        };
        let about = known.description.take().map(|about| about + " ").unwrap_or_default()
            + "Expect new values.";
        let open = AnyOfBuilder::new().item(known).item(Object::with_type(Type::String));
        schemas.insert(name.into(), open.description(Some(about)).into());
    }
    document
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    [&mut item.get, &mut item.post, &mut item.delete].into_iter().flatten()
}

fn if_match() -> Parameter {
    ParameterBuilder::new()
        .name("If-Match")
        .parameter_in(ParameterIn::Header)
        .required(Required::False)
        .description(Some(
            "An earlier answer's ETag. The change is made only if the game is still that one",
        ))
        .schema(Some(Object::with_type(Type::String)))
        .build()
}

fn errors(status: u16, codes: &[Code]) -> openapi::Response {
    let example = |&code: &Code| {
        let problem = json!(code.because("What to do instead.").body());
        (code.name(), ExampleBuilder::new().value(Some(problem)))
    };
    let content = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .examples_from_iter(codes.iter().map(example));
    let names: Vec<_> = codes.iter().map(|code| format!("`{}`", code.name())).collect();
    let mut response = ResponseBuilder::new()
        .description(names.join(", "))
        .content(problem::CONTENT_TYPE, content.build());
    if matches!(status, 429 | 503) {
        let seconds = HeaderBuilder::new()
            .schema(Some(Object::with_type(Type::Integer)))
            .description(Some("Seconds to wait"));
        response = response.header("Retry-After", seconds.build());
    }
    response.build()
}
