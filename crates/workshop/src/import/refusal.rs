//! Why a file holds no list, and what to try instead.

use pattern::{
    NotebookLayout,
    format::{NO_RULES, Unreadable},
};

use super::{findings::Findings, reasons::Comments, rule::alphabet::Alphabet, source::SourceText};

/// Refuses a file that holds no list.
pub fn check_for_list<'a>(
    findings: &Findings<'a>,
    source: &SourceText<'a>,
    alphabet: &Alphabet,
    notebook: &NotebookLayout,
) -> Result<(), Unreadable> {
    let Findings { rules, comments, unplayed, doubts, code } = findings;
    // In a program, one near miss is a scrap of its code, or a board.
    let is_scrap = code.is_some()
        && !rules.iter().any(|rule| rule.has_wildcard() || rule.is_whole && rules.len() > 1);
    if !rules.is_empty() && !is_scrap {
        return Ok(());
    }
    let commented = Comments::new(source, comments.clone(), alphabet).lines_with_rules();
    let (line, detail) = if let Some(rule) = unplayed.first() {
        let advice = "Put the rules in a list, or check the matcher with `--matcher`.";
        (source.line(rule), format!("a rule is only tested or printed, or is replaced. {advice}"))
    } else if let Some(code) = code {
        let advice = "To run it and judge its bot, try `--call auto`.";
        (source.line(code), format!("this is a program, with no list that can be read. {advice}"))
    } else if let Some(doubt) = doubts.first() {
        (source.line(doubt.place), doubt.detail())
    } else if let Some(&line) = commented.first() {
        let advice = "If it came through `curl -d`, which strips line breaks, use `--data-binary`.";
        (line, format!("a comment hides a rule. {advice}"))
    } else {
        let advice = "If your list uses other marks, name them with the options `computer`, \
                      `opponent`, `blank` and `any`.";
        return Err(Unreadable::no_rules(format!("{NO_RULES} {advice}")));
    };
    let detail = format!("There are no rules here. On {}, {detail}", notebook.place(line));
    let mut unreadable =
        Unreadable { call: code.map(|_| "auto".into()), ..Unreadable::no_rules(detail) };
    unreadable.errors[0].line = line;
    Err(unreadable)
}
