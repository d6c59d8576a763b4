//! Where the page gets Pyodide, which runs Python in the browser.

use std::{
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use axum::http::Uri;

/// The endings of Pyodide's own files and its packages'. Nothing else in the folder is served.
const ENDINGS: [&str; 6] = ["mjs", "wasm", "json", "zip", "whl", "tar"];
const CORE: [&str; 5] = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
];

#[derive(Clone)]
pub enum Pyodide {
    Url(Uri),
    /// The files of a folder, which this server serves.
    Files(Vec<PathBuf>),
}

impl Pyodide {
    /// The version is the one in `web/package.json`, which the tests and the image use.
    pub const DEFAULT: &str = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";

    /// Of the folder, from the page.
    pub fn address(&self) -> String {
        match self {
            Self::Url(url) => format!("{}/", url.to_string().trim_end_matches('/')),
            Self::Files(_) => "pyodide/".into(),
        }
    }

    fn in_folder(folder: &Path) -> Result<Self, String> {
        let entries = fs::read_dir(folder).map_err(|error| format!("cannot open it: {error}"))?;
        let is_served = |path: &PathBuf| {
            path.is_file()
                && path.extension().is_some_and(|it| ENDINGS.map(AsRef::as_ref).contains(&it))
        };
        let files: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_served).collect();
        match CORE.iter().find(|name| !files.iter().any(|file| file.ends_with(name))) {
            Some(name) => Err(format!("it has no {name}; give the folder of Pyodide 314 or later")),
            None => Ok(Self::Files(files)),
        }
    }
}

impl FromStr for Pyodide {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains("://") {
            return Self::in_folder(text.as_ref());
        }
        // It goes into the page's content security policy, where other characters have meanings.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-_:/~%@+".contains(c);
        let is_fit = |url: &Uri| {
            matches!(url.scheme_str(), Some("http" | "https"))
                && url.authority().is_some_and(|it| !it.as_str().contains('@'))
                && text.chars().all(is_plain)
        };
        let url = text.parse().ok().filter(is_fit);
        url.map(Self::Url).ok_or_else(|| format!("give a folder, or a URL like {}", Self::DEFAULT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_the_version_that_is_tested() {
        let package: serde_json::Value =
            serde_json::from_str(include_str!("../../web/package.json")).unwrap();
        let version = package["dependencies"]["pyodide"].as_str().unwrap();
        assert!(Pyodide::DEFAULT.contains(&format!("/v{version}/")));
    }

    #[test]
    fn a_url_cannot_add_to_the_pages_policy() {
        let address = |text: &str| text.parse().ok().as_ref().map(Pyodide::address);
        assert_eq!(address("http://lab.test:81/py@3").unwrap(), "http://lab.test:81/py@3/");
        for rest in ["a;b/", "a/b;c", "a/b,c", "*/", "u@a/", "a/?b", "a/#b"] {
            assert_eq!(address(&format!("http://{rest}")), None, "{rest}");
        }
        assert_eq!(address("ftp://a/"), None);
    }
}
