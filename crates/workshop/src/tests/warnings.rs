use pattern::{Boards, Rulebook, format::built_in};

use super::lists::{built_in, list};
use crate::{Report, Warning, WarningCode};

fn warnings(rulebook: &Rulebook) -> Vec<Warning> {
    Report::new(String::new(), rulebook).warnings
}

fn codes(rulebook: &Rulebook) -> Vec<String> {
    let brief = |it: Warning| format!("{} {}", it.rule.unwrap_or_default(), it.code);
    warnings(rulebook).into_iter().map(brief).collect()
}

#[test]
fn the_built_in_rulebooks_draw_none() {
    for (name, _, rulebook) in built_in::all() {
        assert_eq!(warnings(&rulebook), [], "{name}");
    }
}

#[test]
fn each_fault_of_a_rule_has_its_own_code() {
    let cases: [(&str, &[&str]); 8] = [
        ("_.. ... ... 1\n_O. ... ... 1", &["2 shadowed"]),
        ("line XX*\n... ... XX_ 9 symmetric", &["2 shadowed"]),
        ("OOO ._. ... 5", &["1 never_matches"]),
        ("XX_ X_X ___ 5", &["1 never_matches"]),
        ("line XXX*", &["1 never_matches"]),
        ("X.. ... ... 1", &["1 move_not_blank"]),
        ("X.. ... ... 2", &["1 move_not_blank"]),
        ("line *\nX.. ... ... 2", &["2 move_not_blank", "2 shadowed"]),
    ];
    for (rules, expected) in cases {
        assert_eq!(codes(&list(rules)), expected, "{rules}");
    }
}

#[test]
fn a_shadowed_rule_is_told_where_to_go() {
    let [warning] = &warnings(&list("X_. ... ... 2\n_.. ... ... 1\n_O. ... ... 1"))[..] else {
        panic!("one warning was expected")
    };
    let detail = "Wherever this rule matches, rule 2 decides first. Move it above rule 2 (line 4), \
                  or delete it.";
    assert_eq!((warning.line, warning.detail.as_str()), (5, detail));
}

#[test]
fn a_rule_that_several_shadow_together_is_told_which() {
    let rules = "XXO ... _.. 7\n... ._. ... 5\nline *\n... ... .._ 9";
    let detail = &warnings(&list(rules))[0].detail;
    assert!(detail.contains("one of rules 1 to 3 decides first"), "{detail}");
}

#[test]
fn a_line_rule_for_any_board_need_not_fit_this_one() {
    let mut rulebook = list("line XXXX*\nline *");
    rulebook.boards = Boards::Any;
    assert_eq!(warnings(&rulebook), []);
}

#[test]
fn completing_the_other_sides_lines_first_suggests_swapped_marks() {
    assert_eq!(codes(&list("... ._. ... 5\nOO_ ... ... 3\nline XX*")), ["2 marks_swapped"]);
    assert_eq!(codes(&list("line OO* | O*O")), ["1 marks_swapped"]);
    assert_eq!(warnings(&list("XX_ ... ... 3\nline OO* | O*O\nline X*X")), []);

    let perfect = built_in("perfect");
    let mut rules = perfect.rules().to_vec();
    rules.swap(0, 1);
    assert_eq!(codes(&perfect.with_rules(rules)), ["1 marks_swapped"]);
}

#[test]
fn a_rule_in_a_comment_is_reported_for_any_board() {
    let mut rulebook = list("line XXXX*");
    rulebook.boards = Boards::Connect(5);
    rulebook.origin.rules_in_comments = vec![7];
    let [warning] = &warnings(&rulebook)[..] else { panic!("one warning was expected") };
    assert_eq!((warning.code, warning.rule, warning.line), (WarningCode::RuleInComment, None, 7));
}
