//! The web page and the API's documentation, compiled into the program.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use utoipa_swagger_ui::Config;

use super::view;

/// Nothing inline and nothing from another host. Swagger UI keeps its icons in `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

macro_rules! web_files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &web_files![
    "index.html",
    "docs.html",
    "icon.svg",
    "css/base.css",
    "css/board.css",
    "css/play.css",
    "css/rules.css",
    "css/workshop.css",
    "js/api.js",
    "js/board.js",
    "js/cells.js",
    "js/docs.js",
    "js/dom.js",
    "js/editor.js",
    "js/explain.js",
    "js/live.js",
    "js/main.js",
    "js/play.js",
    "js/rules.js",
    "js/seats.js",
    "js/setup.js",
    "js/stepper.js",
    "js/storage.js",
    "js/table.js",
    "js/verdict.js",
    "js/workshop.js",
];

const SWAGGER_FILES: [&str; 2] = ["swagger-ui-bundle.js", "swagger-ui.css"];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let own = FILES.iter().map(|&(name, text)| (path_of(name), serve(name, text.into())));
    let swagger = SWAGGER_FILES.map(|name| (format!("/docs/{name}"), serve(name, swagger(name))));
    own.chain(swagger).fold(Router::new(), |router, (path, file)| router.route(&path, file))
}

fn path_of(name: &str) -> String {
    match name {
        "index.html" => "/".into(),
        _ => format!("/{}", name.trim_end_matches(".html")),
    }
}

fn swagger(name: &str) -> Bytes {
    let file = utoipa_swagger_ui::serve(name, Config::default().into()).ok().flatten();
    Bytes::from_owner(file.expect("the tests fetch every file of Swagger UI").bytes)
}

fn serve<S: Clone + Send + Sync + 'static>(name: &str, body: Bytes) -> MethodRouter<S> {
    let mut hasher = DefaultHasher::new();
    body.hash(&mut hasher);
    let tag = format!("\"{:016x}\"", hasher.finish());
    let file = File { content_type: content_type(name), tag, body };
    get(move |request: HeaderMap| async move { file.answer(&request) })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

#[derive(Clone)]
struct File {
    content_type: &'static str,
    tag: String,
    body: Bytes,
}

impl File {
    fn answer(self, request: &HeaderMap) -> Response {
        let headers = [
            (header::ETAG, self.tag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        if view::is_held(request, self.tag.as_bytes()) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(header::CONTENT_TYPE, self.content_type)], self.body).into_response()
    }
}
