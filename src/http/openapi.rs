//! What the OpenAPI document needs beyond the handlers' own annotations.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Value, json};
use utoipa::{
    OpenApi,
    openapi::{
        self, ContentBuilder, HeaderBuilder, Object, Ref, ResponseBuilder, Type,
        example::ExampleBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::router::UtoipaMethodRouter;

use super::{
    App,
    problem::{self, Code, ProblemBody},
    wire::PlainMove,
};

#[derive(OpenApi)]
#[openapi(
    info(description = "Tic-tac-toe and Gomoku against a computer that shows the pattern behind each move.\n\n\
        Cells count from 1, row by row from the top left. Bodies may be JSON or a form, whatever their `Content-Type`. \
        Expect new fields, and new values of `code`, `status` and `decided_by`."),
    // Relative, so that the document works behind a proxy's path prefix.
    servers((url = ".")),
    components(schemas(ProblemBody, PlainMove)),
    tags(
        (name = "games", description = "Play, watch and take back"),
        (name = "boards", description = "Questions that need no game"),
        (name = "rulebooks", description = "Read, prove and repair lists of patterns"),
        (name = "service", description = "For whoever runs the server"),
    ),
)]
struct Outline;

pub fn outline() -> openapi::OpenApi {
    let mut outline = Outline::openapi();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    outline.components.get_or_insert_default().add_security_scheme("token", bearer);
    outline
}

/// Documents the errors that a route can give: `codes`, and those that any request can meet.
pub fn refusing(
    mut route: UtoipaMethodRouter<Arc<App>>,
    codes: &[&[Code]],
) -> UtoipaMethodRouter<Arc<App>> {
    const ANYWHERE: &[Code] =
        &[Code::MalformedBody, Code::TooLarge, Code::RateLimited, Code::Internal, Code::Busy];
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for &code in codes.iter().copied().flatten().chain(ANYWHERE) {
        by_status.entry(code.describe().0.as_u16()).or_default().push(code);
    }
    let items = route.1.paths.values_mut();
    for operation in
        items.flat_map(|item| [&mut item.get, &mut item.post, &mut item.delete]).flatten()
    {
        let responses = by_status
            .iter()
            .map(|(&status, codes)| (status.to_string(), response(status, codes).into()));
        operation.responses.responses.extend(responses);
    }
    route
}

fn response(status: u16, codes: &[Code]) -> openapi::Response {
    let name = |code: &Code| json!(code).as_str().unwrap_or_default().to_owned();
    let example = |code: &Code| -> Value {
        json!({"status": status, "title": code.describe().1, "code": code, "detail": "What to do instead."})
    };
    let content =
        ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).examples_from_iter(
            codes.iter().map(|code| (name(code), ExampleBuilder::new().value(Some(example(code))))),
        );
    let names: Vec<_> = codes.iter().map(|code| format!("`{}`", name(code))).collect();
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
