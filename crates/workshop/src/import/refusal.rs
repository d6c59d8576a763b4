//! Why a file holds no list, and what to try instead.

use pattern::{
    NotebookLayout,
    format::{NO_RULES, Unreadable},
};
use text::excerpt;

use super::{
    bot,
    findings::{DoubtAt, DoubtCause, Findings},
    reasons::Comments,
    rule::{alphabet::Alphabet, parsed::ParsedRule},
    source::SourceText,
};

/// A table of fewer whole boards than this cannot see a game through, in either seat.
const FEW_BOARDS: usize = 20;

/// Refuses a file that holds no list, and doubts a few whole boards beside a bot.
pub fn check_for_list<'a>(
    findings: &mut Findings<'a>,
    source: &SourceText<'a>,
    alphabet: &Alphabet,
    notebook: &NotebookLayout,
) -> Result<(), Unreadable> {
    let rules = &findings.rules;
    if rules.len() >= FEW_BOARDS || rules.iter().any(ParsedRule::has_wildcard) {
        return Ok(());
    }
    let call = bot::suggested_call(source.text);
    match rules.first() {
        Some(_) if call.is_none() => return Ok(()),
        // Beside a bot, one near miss is a scrap of its code, or a board.
        Some(first) if rules.len() > 1 && rules.iter().any(|rule| rule.is_whole) => {
            findings.doubts.push(DoubtAt { place: first.place, cause: DoubtCause::FewBoards });
            return Ok(());
        }
        _ => {}
    }

    let place = |slice| notebook.place(source.line(slice));
    let commented = Comments::new(source, findings.comments.clone(), alphabet).lines_with_rules();
    let (line, detail) = if let Some(call) = &call {
        let found = "There is no list of rules here that can be read without running the program";
        (
            1,
            format!(
                "{found}, but there is a function that looks like a bot. To run it, try `--call '{call}'`."
            ),
        )
    } else if let Some(doubt) = findings.doubts.first() {
        let at = place(doubt.place);
        (source.line(doubt.place), format!("No rule could be read. On {at}, {}", doubt.detail()))
    } else if let Some(rule) = findings.unplayed.first() {
        let (shown, at) = (excerpt(rule), place(rule));
        let found =
            format!("There is no list of rules here: `{shown}` on {at} is only tested or printed");
        (
            source.line(rule),
            format!("{found}. Put the rules in a list, or check the matcher with `--matcher`."),
        )
    } else if let Some(&line) = commented.first() {
        let found =
            format!("There are no rules here, except inside a comment on {}", notebook.place(line));
        (
            line,
            format!(
                "{found}. If the file came through `curl -d`, which strips line breaks, use `--data-binary`."
            ),
        )
    } else {
        let advice = "If your list uses other characters, name them with the options `computer`, \
                      `opponent`, `blank` and `any`.";
        (1, format!("{NO_RULES} {advice}"))
    };
    let mut unreadable = Unreadable { call, ..Unreadable::no_rules(detail) };
    unreadable.errors[0].line = line;
    Err(unreadable)
}
