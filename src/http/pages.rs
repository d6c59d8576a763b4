//! The web page and the API's documentation, compiled into the program.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{
    Router,
    body::Bytes,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use include_dir::{Dir, include_dir};
use utoipa_swagger_ui::Config;

use super::headers::Headers;

/// Nothing inline and nothing from another host. Swagger UI keeps its icons in `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

const PAGES: [(&str, &str); 3] = [
    ("index.html", include_str!("../../web/index.html")),
    ("docs.html", include_str!("../../web/docs.html")),
    ("icon.svg", include_str!("../../web/icon.svg")),
];

// Cargo does not notice a new file here, but it does notice the edit that makes the page use it.
static FOLDERS: [(&str, Dir<'_>); 2] = [
    ("css", include_dir!("$CARGO_MANIFEST_DIR/web/css")),
    ("js", include_dir!("$CARGO_MANIFEST_DIR/web/js")),
];

const SWAGGER_FILES: [&str; 2] = ["swagger-ui-bundle.js", "swagger-ui.css"];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let pages = PAGES.map(|(name, text)| (name.to_owned(), text.into()));
    let own = FOLDERS.iter().flat_map(|(name, folder)| files_in(name, folder));
    let swagger = SWAGGER_FILES.map(|name| (format!("docs/{name}"), swagger(name)));
    let files = pages.into_iter().chain(own).chain(swagger);
    files.fold(Router::new(), |router, (name, body)| {
        router.route(&path_of(&name), serve(&name, body))
    })
}

fn files_in(root: &str, folder: &'static Dir<'_>) -> Vec<(String, Bytes)> {
    let own = folder
        .files()
        .map(|file| (format!("{root}/{}", file.path().display()), file.contents().into()));
    own.chain(folder.dirs().flat_map(|inner| files_in(root, inner))).collect()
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
    let asset = Asset { content_type: content_type(name), tag, body };
    get(move |request: Headers| async move { asset.answer(&request) })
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
struct Asset {
    content_type: &'static str,
    tag: String,
    body: Bytes,
}

impl Asset {
    fn answer(self, request: &Headers) -> Response {
        let headers = [
            (header::ETAG, self.tag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        if request.holds(&self.tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(header::CONTENT_TYPE, self.content_type)], self.body).into_response()
    }
}
