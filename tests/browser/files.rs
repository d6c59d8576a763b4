use std::{fs, path::Path};

use crate::{driver::Browser, proxy::Proxy, support::Server};

fn paths_under(web: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(web.join(folder)).unwrap().map(Result::unwrap);
    let paths = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() { paths_under(web, &path) } else { vec![format!("/{path}")] }
    });
    paths.collect()
}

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
        files.extend(paths_under(&web, folder).into_iter().map(|path| (path, kind)));
    }
    for (path, kind) in files {
        let file = server.get(&path);
        assert_eq!(file.status, 200, "{path}");
        assert!(file.header("content-type").starts_with(kind), "{path}");
        let policy = file.header("content-security-policy");
        if path == "/js/workshop/run/gate.js" {
            // It runs people's code, so it may evaluate text, and may reach no host.
            let sealed = "default-src 'none'; script-src data: 'unsafe-eval'; worker-src data:";
            assert_eq!(policy, sealed);
        } else {
            assert!(
                policy.starts_with("default-src 'none'") && !policy.contains("unsafe"),
                "{path}"
            );
        }
        assert_eq!(file.header("x-content-type-options"), "nosniff");
        assert_eq!(file.header("cache-control"), "no-cache");
        let weak = format!("\"other\", W/{}", file.header("etag"));
        assert_eq!(server.with("if-none-match", &weak).get(&path).status, 304);
        assert_eq!(server.with("if-none-match", "\"other\"").get(&path).status, 200);
    }
    for path in ["/types/api.d.ts", "/docs/index.html", "/package.json"] {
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
