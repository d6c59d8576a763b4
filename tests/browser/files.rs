use std::{fs, path::Path};

use crate::{driver::Browser, proxy::Proxy, support::Server};

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy_and_revalidated() {
    let server = Server::start(&[]);
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let mut files = vec![
        ("/".to_owned(), "text/html"),
        ("/docs".to_owned(), "text/html"),
        ("/docs/swagger-ui.css".to_owned(), "text/css"),
        ("/docs/swagger-ui-bundle.js".to_owned(), "text/javascript"),
        ("/icon.svg".to_owned(), "image/svg+xml"),
    ];
    for (folder, kind) in [("css", "text/css"), ("js", "text/javascript")] {
        let names = fs::read_dir(web.join(folder)).unwrap().map(|file| file.unwrap().file_name());
        let paths = names.map(|name| format!("/{folder}/{}", name.display()));
        files.extend(paths.filter(|path| path.ends_with(folder)).map(|path| (path, kind)));
    }
    for (path, kind) in files {
        let file = server.get(&path);
        assert_eq!(file.status, 200, "{path} is missing from src/http/pages.rs");
        assert!(file.header("content-type").starts_with(kind), "{path}");
        let policy = file.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
        assert_eq!(file.header("x-content-type-options"), "nosniff");
        assert_eq!(file.header("cache-control"), "no-cache");
        let weak = format!("\"other\", W/{}", file.header("etag"));
        assert_eq!(server.with("if-none-match", &weak).get(&path).status, 304);
        assert_eq!(server.with("if-none-match", "\"other\"").get(&path).status, 200);
    }
    for path in ["/js/types.d.ts", "/docs/index.html", "/package.json"] {
        server.get(path).refused(404, "not_found");
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_docs_try_a_request_behind_a_path_prefix() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let browser = Browser::open(&format!("{}docs", proxy.url));
    browser.click(".opblock-post [data-path='/games']");
    browser.click(".execute");
    browser.mentions(".request-url", &format!("{}games", proxy.url));
    browser.mentions(".live-responses-table", "legal_moves");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_client_in_the_manual_plays_a_game_from_a_file() {
    let server = Server::start(&[]);
    let manual = include_str!("../../docs/front-ends.md");
    let client = manual.split("```").find_map(|block| block.strip_prefix("html\n")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.html");
    fs::write(&file, client.replace("http://127.0.0.1:3000", &server.url(""))).unwrap();
    let browser = Browser::open(&format!("file://{}", file.display()));
    for (cell, marks) in [(1, &["X", "O"][..]), (2, &["X", "X", "O", "O"])] {
        browser.click(&format!("button:nth-child({cell})"));
        browser.shows("button:disabled", marks);
    }
    browser.shows("#why", &["Stops X from completing a line."]);
    browser.click("button:nth-child(4)");
    browser.shows("#why", &["Completes a line. O wins."]);
}
