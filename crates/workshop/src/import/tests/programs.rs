//! A certain reading is the whole list, and no code stands around it unless that was allowed.

use pattern::{DoubtCode, Place};
use proptest::prelude::*;
use serde_json::json;

use super::{cases, texts};
use crate::import::{Options, read};

const PROGRAMS: &str = include_str!("../../../../../tests/fixtures/rulebooks/programs.txt");
const PLAY: &str = "def choose(board):\n    for p in patterns:\n        if fits(board, p):\n            return p[9]";
const RULES: [&str; 6] = [
    "XX_ ... ... 3",
    "... ._. ... 5",
    "_.. O.. O.. 1",
    ".X. .X. ._. 8",
    "... ... OO_ 9",
    "... _.. ... 4",
];

fn as_list(rule: &str) -> String {
    let cells: String =
        rule[..11].chars().filter(|&c| c != ' ').map(|c| format!("'{c}',")).collect();
    format!("[{cells} {}]", &rule[12..])
}

/// The rules, if the reader is certain what the list holds.
fn certain(file: &str) -> Option<Vec<String>> {
    let rulebook =
        read(file.as_bytes(), &Options { list_only: true, ..Options::default() }).ok()?;
    rulebook.origin.is_certain().then(|| texts(&rulebook))
}

#[test]
fn a_list_is_known_or_doubted_and_code_is_noticed() {
    let mut wrong = Vec::new();
    for (title, code) in cases(PROGRAMS) {
        let file = code
            .replace("$W", &as_list(RULES[0]))
            .replace("$C", &as_list(RULES[1]))
            .replace("$PLAY", PLAY);
        let rule = |letter| Some(RULES["WC".find(letter)?].to_owned());
        let key = title.split(' ').next().unwrap();
        let expected: Option<Vec<_>> = key.trim_end_matches('+').chars().map(rule).collect();
        let found = read(file.as_bytes(), &Options::default());
        let has_code = found.as_ref().map(|read| read.origin.has_doubt(DoubtCode::CodeNotRun));
        if certain(&file) != expected || has_code.is_ok_and(|it| it != key.ends_with('+')) {
            let found = found.map(|read| (texts(&read), read.origin.doubts));
            wrong.push(format!("{title}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn only_a_notebooks_code_counts_and_a_line_comes_with_its_cell() {
    let [win, centre] = [RULES[0], RULES[1]].map(as_list);
    let notebook = json!({"nbformat": 4, "cells": [
        {"cell_type": "markdown", "source": [centre]},
        {"cell_type": "code", "source": ["%time\n", format!("patterns = [{win}]")], "outputs": [{"text": [centre]}]},
        {"cell_type": "code", "source": "!ls\n\npatterns.sort()"},
    ]});
    let rulebook = read(notebook.to_string().as_bytes(), &Options::default()).unwrap();
    let (origin, doubt) = (&rulebook.origin, &rulebook.origin.doubts[0]);
    assert_eq!(texts(&rulebook), [RULES[0]]);
    assert_eq!(
        origin.notebook.place(rulebook.rules()[0].line),
        Place { notebook_cell: Some(2), line: 2 }
    );
    assert_eq!(
        (doubt.code, origin.notebook.place(doubt.line).to_string()),
        (DoubtCode::ChangedByCode, "cell 3, line 3".into())
    );
}

#[test]
fn a_refusal_names_the_real_cause() {
    for (file, cause) in [
        ("rules = [('_XX......', 0, 0), ('...X_X...', 1, 1)]", "a row and a column"),
        ("rules = [('XX_......', (0, 2)), ('...._....', (1, 1))]", "a row and a column"),
        ("const rules = [[/X{2} ....../, 3]];", "regex syntax"),
        ("def ai_move(board, mark):\n    return board.index(' ')", "--call auto"),
        ("print(match(board, ['XX_......', 3]))", "only tested or printed"),
    ] {
        let refusal = read(file.as_bytes(), &Options::default()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{file}: {refusal}");
    }
}

/// Each would overflow the stack, fill the memory or run for minutes if it were followed blindly.
#[test]
fn code_that_grows_without_bound_is_cut_short() {
    let start = format!("p = [{}]\n", as_list(RULES[0]));
    for code in [
        "p = p + p\n".repeat(80),
        "p = [p, p]\n".repeat(20_000),
        "p.append(p)\n".to_owned(),
        format!("q = {}[{}]{}\n", "(not ".repeat(90), "p,".repeat(9_000), ")".repeat(90)),
        "p = p * 99999999999\n".to_owned(),
        format!("p = p{}\n", "+p".repeat(200_000)),
        format!("p.sort({}1)\n", "-".repeat(200_000)),
        format!("p.sort({}1)\n", "lambda a,b:".repeat(50_000)),
        "def f(q):\n    q.pop(); f(q); f(q); f(q); f(q); f(q); f(q); f(q); f(q); f(q)\nf(p)\n"
            .to_owned(),
    ] {
        assert!(
            certain(&format!("{start}{code}"))
                .is_none_or(|rules| rules.iter().all(|rule| rule == RULES[0])),
            "{code:.40}"
        );
    }
}

/// One more line of a program, and what it does to the list. `$R` is a rule.
type Edit = (&'static str, &'static str, fn(&mut Vec<String>, String));

/// In Python and in JavaScript.
const EDITS: [Edit; 13] = [
    ("patterns.append($R)", "patterns.push($R);", |list, rule| list.push(rule)),
    ("patterns.insert(0, $R)", "patterns.unshift($R);", |list, rule| list.insert(0, rule)),
    ("patterns = [$R] + patterns", "patterns = [$R, ...patterns];", |list, rule| {
        list.insert(0, rule)
    }),
    ("patterns += [$R]", "patterns = patterns.concat([$R]);", |list, rule| list.push(rule)),
    ("patterns = [$R]", "patterns = [$R];", |list, rule| *list = vec![rule]),
    ("patterns[0] = $R", "patterns[0] = $R;", |list, rule| list[0] = rule),
    ("patterns.reverse()", "patterns.reverse();", |list, _| list.reverse()),
    ("patterns = patterns[::-1]", "patterns = patterns.toReversed();", |list, _| list.reverse()),
    (
        "alias = patterns; alias.append($R)",
        "alias = patterns; alias.reverse(); alias.unshift($R); alias.reverse();",
        |list, rule| list.push(rule),
    ),
    ("if never: patterns.append($R)", "if (never) patterns.push($R);", |_, _| {}),
    ("print(patterns, $R)", "console.log(patterns, $R);", |_, _| {}),
    ("# patterns.append($R)", "// patterns.push($R);", |_, _| {}),
    ("size = len(patterns)", "size = patterns.length;", |_, _| {}),
];

proptest! {
    #![proptest_config(random::seeded(10, 2000))]

    #[test]
    fn no_edit_of_a_good_program_is_misread_with_certainty(
        is_python: bool,
        edits in prop::collection::vec((0..EDITS.len(), prop::sample::select(&RULES[..])), 0..4),
    ) {
        let mut list = vec![RULES[0].to_owned(), RULES[1].to_owned()];
        let start = format!("patterns = [{}, {}]", as_list(RULES[0]), as_list(RULES[1]));
        let mut lines = vec![if is_python { start } else { format!("let {start};") }];
        for &(index, rule) in &edits {
            let (python, javascript, change) = EDITS[index];
            lines.push(if is_python { python } else { javascript }.replace("$R", &as_list(rule)));
            change(&mut list, rule.to_owned());
        }
        lines.extend(is_python.then(|| PLAY.to_owned()));
        let (file, is_harmless) = (lines.join("\n"), edits.iter().all(|&(index, _)| index >= 10));
        let found = certain(&file);
        prop_assert!(found == Some(list) || found.is_none() && !is_harmless, "{}\n{:?}", file, found);
    }
}
