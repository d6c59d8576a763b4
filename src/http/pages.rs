//! The web page and the API's documentation, compiled into the program.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    sync::Arc,
};

use axum::{
    Router,
    body::Bytes,
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value, json};
use tokio::{sync::OnceCell, task::spawn_blocking};
use utoipa_swagger_ui::Config;

use super::{Pyodide, headers::Headers};
use crate::bot::ADAPTERS;

/// Nothing inline, and nothing from another host but Pyodide, whose URL is added at the end.
/// Swagger UI keeps its icons in `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    connect-src 'self'";

/// The worker behind "Run my code" may run any code, and load nothing.
const GATE: (&str, &str) = (
    "js/workshop/run/gate.js",
    "default-src 'none'; script-src data: 'unsafe-eval'; worker-src data:",
);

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

pub fn routes<S: Clone + Send + Sync + 'static>(pyodide: &Pyodide) -> Router<S> {
    let policy = match pyodide {
        Pyodide::Url(_) => format!("{POLICY} {}", pyodide.address()),
        Pyodide::Files(_) => POLICY.into(),
    };
    let pages = PAGES.map(|(name, text)| (name.to_owned(), text.into()));
    let own = FOLDERS.iter().flat_map(|(name, folder)| files_in(name, folder));
    let swagger = SWAGGER_FILES.map(|name| (format!("docs/{name}"), swagger(name)));
    let runner = ("runner.json".to_owned(), runner(pyodide));
    let files = pages.into_iter().chain(own).chain(swagger).chain([runner]);
    files.fold(pyodide_routes(pyodide), |router, (name, body)| {
        let policy = if name == GATE.0 { GATE.1 } else { &policy };
        let asset = Asset::new(&name, body, policy);
        router.route(&path_of(&name), get(async move |request: Headers| asset.answer(&request)))
    })
}

/// What the page needs to run someone's code as the command would.
fn runner(pyodide: &Pyodide) -> Bytes {
    let adapter = |language: &str| -> Map<_, _> {
        let files = ADAPTERS.get_dir(language).into_iter().flat_map(|it| files_in("", it));
        let source = |(path, bytes): (String, Bytes)| {
            let name = path.strip_prefix(&format!("/{language}/"))?.to_owned();
            Some((name, Value::from(str::from_utf8(&bytes).ok()?)))
        };
        files.filter_map(source).collect()
    };
    let adapters = json!({"python": adapter("python"), "javascript": adapter("javascript")});
    json!({"pyodide": pyodide.address(), "adapters": adapters}).to_string().into()
}

/// Each file is read when it is first asked for, and then kept.
fn pyodide_routes<S: Clone + Send + Sync + 'static>(pyodide: &Pyodide) -> Router<S> {
    let Pyodide::Files(files) = pyodide else { return Router::new() };
    let files: Arc<[(PathBuf, OnceCell<Asset>)]> =
        files.iter().map(|file| (file.clone(), OnceCell::new())).collect();
    let serve = async move |Path(name): Path<String>, request: Headers| {
        let found = files.iter().find(|(file, _)| file.file_name() == Some(name.as_ref()));
        let (file, asset) = found.ok_or(StatusCode::NOT_FOUND)?;
        let (file, name) = (file.clone(), name.clone());
        let read = move || fs::read(file).map(|body| Asset::new(&name, body.into(), POLICY));
        let asset = asset.get_or_try_init(async || spawn_blocking(read).await?).await;
        asset.map(|asset| asset.answer(&request)).map_err(|_| StatusCode::NOT_FOUND)
    };
    Router::new().route("/pyodide/{name}", get(serve))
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

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[derive(Clone)]
struct Asset {
    content_type: &'static str,
    tag: String,
    policy: String,
    body: Bytes,
}

impl Asset {
    fn new(name: &str, body: Bytes, policy: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        body.hash(&mut hasher);
        let tag = format!("\"{:016x}\"", hasher.finish());
        Self { content_type: content_type(name), tag, policy: policy.into(), body }
    }

    fn answer(&self, request: &Headers) -> Response {
        let headers = [
            (header::ETAG, self.tag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::CONTENT_SECURITY_POLICY, &self.policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        if request.holds(&self.tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(header::CONTENT_TYPE, self.content_type)], self.body.clone()).into_response()
    }
}
