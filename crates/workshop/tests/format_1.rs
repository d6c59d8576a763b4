use pattern::{Boards, format::strict};
use tictactell_workshop::import::{Options, read};

const FROZEN: &str = include_str!("../../../tests/fixtures/rulebooks/format-1.txt");

fn errors(body: &str) -> Vec<(u32, u32, String)> {
    let errors = strict(&format!("format: 1\n{body}")).unwrap_err().errors;
    errors.into_iter().map(|error| (error.line, error.column, error.detail)).collect()
}

#[test]
fn the_whole_grammar_means_what_it_always_has() {
    let rulebook = read(FROZEN.as_bytes(), &Options::default()).unwrap();
    assert_eq!(rulebook.about.as_deref(), Some("All of the grammar, with a # that is no comment."));
    assert_eq!(rulebook.boards, Boards::Connect(3));
    let sizes = rulebook.definitions.iter().map(|name| (&*name.name, name.term.lines().len()));
    assert_eq!(Vec::from_iter(sizes), [("pair", 2), ("two", 3), ("two-or_3", 6)]);
    let rules = rulebook.rules().iter().map(|rule| {
        let new = if rule.added { " new" } else { "" };
        format!("{} <{}> <{}> {}{new}", rule.line, rule.name, rule.reason, rule.pattern)
    });
    assert_eq!(
        Vec::from_iter(rules),
        [
            "7 <rule-1> <Completes a line.> ... ... XX_ 9",
            "9 <win> <Completes a line for {computer}. #1 of [many].> XX_ ... ... 3 symmetric",
            "10 <win> <Completes a line for {computer}. #1 of [many].> line XX* | X*X",
            r"13 <block ] \ #2> <Stops {opponent}.> line pair",
            r"14 <block ] \ #2> <Stops {opponent}.> line (OO*) new",
            "19 <fork> <The board fits this pattern.> line two & two",
            "20 <fork> <The board fits this pattern.> line two-or_3 & *X | *O & * & *",
            "22 <rule-7> <Has a reason but no name.> X.. .O. .._ 9 new",
            "23 <rule-7> <Has a reason but no name.> _.. ... ... 1 symmetric new",
            "24 <rule-7> <Has a reason but no name.> ... ._. ... 5",
            "26 <rule-8> <The board fits this pattern.> line *",
        ]
    );
}

#[test]
fn windows_saves_the_same_rulebook() {
    let saved = format!("\u{feff}{}", FROZEN.replace('\n', "\r\n"));
    let bytes: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rulebook = read(&bytes, &Options::default()).unwrap();
    assert_eq!(rulebook.rules(), strict(FROZEN).unwrap().rules());
}

#[test]
fn every_faulty_line_is_reported_at_its_place() {
    let long_name = format!("[{}] a", "n".repeat(65));
    let long_reason = format!("[a] {}", "é".repeat(501));
    let lines = [
        ("abuot: me", 1, "no header"),
        ("boards: connect 2", 9, "names no boards"),
        ("format: 1", 1, "given already"),
        ("[win Completes.", 1, "needs a `]`"),
        (&long_name, 1, "at most 64"),
        (&long_reason, 5, "at most 500"),
        ("XX_ ... .. 3", 9, "not a row"),
        ("XX_ .é. ... 3", 6, "not a cell"),
        ("XX_ ... ...", 1, "before its move"),
        ("XX_ ... ... 0", 13, "not a move"),
        ("XX_ ... ... 3 symetric", 15, "may follow"),
        ("line XX* | X*Z", 14, "cannot stand here"),
        ("line XX_", 6, "exactly one *"),
        ("line two", 6, "No `let`"),
        ("line X* | | O*", 10, "missing"),
        ("line * & * & * & * & X*", 22, "at most 4"),
        ("let XO = X*", 5, "looks like cells"),
        ("let a = X* & O*", 12, "belongs in a `line`"),
        ("let b X*", 5, "needs `=`"),
    ];
    let errors = errors(&lines.map(|(line, ..)| line).join("\n"));
    assert_eq!(errors.len(), lines.len());
    for ((number, (line, column, words)), error) in (2..).zip(lines).zip(errors) {
        assert!(
            (error.0, error.1) == (number, column) && error.2.contains(words),
            "{line}: {error:?}"
        );
    }
}

#[test]
fn names_that_double_are_stopped_before_they_are_expanded() {
    let doubling = (1..60).map(|n| format!("let a{n} = a{0} | a{0}\n", n - 1));
    let errors = errors(&format!("let a0 = X*\n{}line a59", String::from_iter(doubling)));
    // 1 + 2 + … + 4,096 is 8,191, so the first half of the next is too many.
    assert!(matches!(&errors[..], [(15, 11, detail)] if detail.contains("10,000")), "{errors:?}");
}

#[test]
fn the_limits_count_over_the_whole_file() {
    for (rule, limit) in [("line X* | O*\n", 5_000), ("XX_ ... ... 3\n", 10_000)] {
        assert_eq!(
            strict(&format!("format: 1\n{}", rule.repeat(limit))).unwrap().rules().len(),
            limit
        );
        assert_eq!(errors(&rule.repeat(limit + 5))[0].0 as usize, limit + 2);
    }
}

#[test]
fn a_file_that_cannot_be_format_1_says_why() {
    let error = |file: &str, options| read(file.as_bytes(), &options).unwrap_err().to_string();
    let swapped = Options { computer: Some('O'.into()), ..Options::default() };
    assert!(error(FROZEN, swapped).contains("`computer` does not apply"));
    for (file, words) in [
        ("format: 2\nXX_ ... ... 3", "reads format 1, not format `2`"),
        ("format: 1about: x[win] y", "--data-binary"),
        ("format: 1\n# soon", "no rules"),
        ("format: 1\nboards: gomoku\nXX_ ... ... 3", "3×3 alone"),
        ("format: 1\nline *\nboards: any", "before the first rule"),
    ] {
        assert!(error(file, Options::default()).contains(words), "{file}");
    }
    assert!(read(b"format: 9 cells and a move\nXX_......3", &Options::default()).is_ok());
}

#[test]
fn a_rule_in_a_comment_is_noted() {
    let file = b"format: 1\n[a] # XX_ ... ... 3\nline *\n# XX_ ... ... 3";
    let rulebook = read(file, &Options::default()).unwrap();
    assert_eq!(rulebook.origin.rules_in_comments, [4]);
}

#[test]
fn all_the_typos_of_one_rule_are_reported() {
    let columns = errors("XZ_ ... .Y. 12").into_iter().map(|(_, column, _)| column);
    assert_eq!(Vec::from_iter(columns), [2, 10, 13]);
}
