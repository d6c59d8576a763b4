use std::{fmt, str::FromStr};

use serde_json::json;
use sha2::{Digest, Sha256};

use super::write;
use crate::{CellStart, Doubt, Origin, ReadAs, Rulebook};

/// The first 128 bits of the SHA-256 of everything that a rulebook's report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulebookId(u128);

impl RulebookId {
    pub fn of(rulebook: &Rulebook) -> Self {
        let lines = array(rulebook.rules().iter().map(|rule| rule.line));
        let (text, origin) = (json!(write::text(rulebook)), canonical(&rulebook.origin));
        let digest = Sha256::digest(format!("[{text},{lines},{origin}]"));
        Self(digest[..16].iter().fold(0, |id, &byte| id << 8 | u128::from(byte)))
    }
}

/// JSON with sorted keys and no spaces. Ids are stored and shared, so every byte is spelt out here,
/// and none is left to a serialiser's order of keys.
fn canonical(Origin { read_as, rules_in_comments, doubts, notebook }: &Origin) -> String {
    let doubt = |Doubt { code, line, detail }: &Doubt| {
        format!(r#"{{"code":{},"detail":{},"line":{line}}}"#, json!(code), json!(detail))
    };
    let cell = |CellStart { cell, line }: &CellStart| format!(r#"{{"cell":{cell},"line":{line}}}"#);
    let optional = |key, items: Vec<String>| {
        if items.is_empty() { String::new() } else { format!(r#""{key}":{},"#, array(items)) }
    };
    let ReadAs { computer, opponent, blank, any, base, style: _ } = read_as;
    let [computer, opponent, blank, any] = [computer, opponent, blank, any].map(|sign| json!(sign));
    format!(
        r#"{{{}{}"read_as":{{"any":{any},"base":{base},"blank":{blank},"computer":{computer},"opponent":{opponent}}},"rules_in_comments":{}}}"#,
        optional("doubts", doubts.iter().map(doubt).collect()),
        optional("notebook", notebook.0.iter().map(cell).collect()),
        array(rules_in_comments),
    )
}

fn array(items: impl IntoIterator<Item: fmt::Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

impl From<u128> for RulebookId {
    fn from(bits: u128) -> Self {
        Self(bits)
    }
}

impl From<RulebookId> for u128 {
    fn from(RulebookId(bits): RulebookId) -> Self {
        bits
    }
}

impl fmt::Display for RulebookId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for RulebookId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let is_id = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| is_id).map(Self).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        DoubtCode, NotebookLayout, Rule,
        format::{built_in, strict},
    };

    /// The rules of `body`, as if a list had them all on its first line.
    fn id_of(body: &str, origin: Origin) -> String {
        let read = strict(&format!("format: 1\n{body}")).unwrap();
        let rules = read.rules().iter().map(|rule| Rule { line: 1, ..rule.clone() });
        let mut rulebook = Rulebook::new(rules.collect());
        rulebook.origin = origin;
        RulebookId::of(&rulebook).to_string()
    }

    #[test]
    fn ids_are_those_of_version_0_1() {
        let classic = built_in::get("classic").unwrap();
        assert_eq!(RulebookId::of(&classic).to_string(), "7fc5f39d7e8f2e7196bf68cfab2b96a0");
        assert_eq!(
            id_of("[] é \"q\"\nXX_ ... ... 3", Origin::default()),
            "84ad4f51b51967a6b6956b6d703c6599"
        );

        let detail = "`p.sort()` builds or changes the list in a way that is not followed. Paste \
                      just the finished list, or have the program run with `--call` and the list's name.";
        let doubts =
            |line| vec![Doubt { code: DoubtCode::ChangedByCode, line, detail: detail.into() }];
        let program = Origin {
            read_as: ReadAs { blank: ' '.into(), base: 0, ..ReadAs::default() },
            rules_in_comments: vec![2],
            doubts: doubts(3),
            ..Origin::default()
        };
        assert_eq!(
            id_of("XX_ ... ... 3\n... .__ ... 5", program),
            "1badb1a1240b352a2bef06b12ba461ce"
        );

        let cells = vec![CellStart { cell: 2, line: 1 }, CellStart { cell: 3, line: 2 }];
        let notebook =
            Origin { doubts: doubts(2), notebook: NotebookLayout(cells), ..Origin::default() };
        assert_eq!(id_of("XX_ ... ... 3", notebook), "e944ade805e5f5dce77fa0ea0ab4a1a8");
    }
}
