//! Finds the function that chooses a program's move, and words a call to it.

use std::cmp::Reverse;

use super::naming::{self, has_word};

/// A signature is sought in this much of a line.
const LONGEST_SIGNATURE: usize = 200;

struct Signature<'a> {
    name: &'a str,
    /// Those without a default, and without Python's `self`.
    parameters: Vec<&'a str>,
    class: Option<&'a str>,
    /// Where its line begins.
    start: usize,
}

/// The `--call` to try on a program in Python or JavaScript, if some function looks like a bot.
pub fn suggested_call(text: &str) -> Option<String> {
    let signatures = signatures(text);
    let bots = signatures.iter().enumerate().filter(|(_, signature)| signature.rank() > 0);
    let (index, bot) = bots.min_by_key(|(_, signature)| Reverse(signature.rank()))?;
    let body = &text[bot.start..signatures.get(index + 1).map_or(text.len(), |next| next.start)];
    let is_python = body.trim_start().starts_with("def ");
    let board = |name: &str| board_form(name, text);
    let argument =
        |&name: &&'_ str| match name {
            _ if is_board(name) => board(name),
            _ if has_word(name, "opponent opp other human enemy user") => "other",
            _ if has_word(name, "depth") => {
                if body.contains("depth - 1") || body.contains("depth-1") { "9" } else { "0" }
            }
            _ if has_word(name, "alpha") => "-1000",
            _ if has_word(name, "beta") => "1000",
            _ if has_word(name, "is max maximizing maximising") => {
                if is_python {
                    "True"
                } else {
                    "true"
                }
            }
            _ if has_word(name, "patterns rules") => "patterns",
            _ => "me",
        };
    let arguments: Vec<_> = bot.parameters.iter().map(argument).collect();
    let call = format!("{}({})", bot.name, arguments.join(", "));
    let new = if is_python { "" } else { "new " };
    let unpassed = (!bot.parameters.iter().any(|name| is_board(name)))
        .then(|| {
            body.split(|c| !is_name_character(c)).find(|name| {
                is_board(name) && *name != bot.name && !body.contains(&format!("{name}("))
            })
        })
        .flatten();
    Some(match (bot.class, unpassed) {
        (Some(class), Some(name)) => {
            format!("bot = {new}{class}(); bot.{name} = {}; bot.{call}", board(name))
        }
        (Some(class), None) => format!("{new}{class}().{call}"),
        (None, Some(name)) if name != board(name) => format!("{name} = {}; {call}", board(name)),
        (None, _) => call,
    })
}

impl Signature<'_> {
    /// How much it looks like the function that chooses the computer's move. 0 is not at all.
    fn rank(&self) -> usize {
        const NOT_A_BOT: &str = "player human user ask input print show draw is valid legal \
                                 available possible test letter init click undo";
        const PLAYERS: &str = "computer comp ai bot cpu machine robot";
        let has = |known| usize::from(has_word(self.name, known));
        let takes = |test: fn(&str) -> bool| self.parameters.iter().any(|name| test(name));
        let is_given_the_move = takes(|name| has_word(name, "move row col index pos square cell"));
        let rank = 4 * has(PLAYERS)
            + 3 * has("best choose pick decide strategy next")
            + 2 * has("move turn spot")
            + has("minimax negamax alphabeta");
        let is_ruled_out = is_given_the_move || has(NOT_A_BOT) > has(PLAYERS);
        if rank == 0 || is_ruled_out { 0 } else { 2 * rank + usize::from(takes(is_board)) }
    }
}

fn signatures(text: &str) -> Vec<Signature<'_>> {
    let (mut found, mut class, mut start) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let code = line[..line.floor_char_boundary(LONGEST_SIGNATURE)].trim();
        if let Some(rest) = code.strip_prefix("class ") {
            class = rest.split(|c| !is_name_character(c)).next();
        } else if !code.is_empty() && !line.starts_with([' ', '\t', '#']) {
            class = None;
        }
        found.extend(signature(code, class, start));
        start += line.len();
    }
    found
}

/// Reads `def f(a):`, `function f(a) {`, `const f = (a) =>`, and in a class `f(a) {`.
fn signature<'a>(code: &'a str, class: Option<&'a str>, start: usize) -> Option<Signature<'a>> {
    const KEYWORDS: &str = "def function const let var export default async static";
    let (head, rest) = code.split_once('(')?;
    let (parameters, after) = rest.split_once(')')?;
    let words = || head.split([' ', '=']).filter(|word| !word.is_empty());
    let is_function = words().any(|word| naming::is_among(word, "def function"))
        || after.trim_start().starts_with("=>")
        || (class.is_some() && after.trim_start().starts_with('{'));
    let mut names = words().filter(|word| !naming::is_among(word, KEYWORDS));
    let name = names.next().filter(|name| is_function && name.chars().all(is_name_character))?;
    let required = parameters.split(',').filter(|parameter| !parameter.contains('='));
    let parameters = required.filter_map(|parameter| parameter.split(':').next()).map(str::trim);
    let is_passed =
        |name: &&str| !matches!(*name, "" | "self" | "cls") && name.chars().all(is_name_character);
    let parameters = parameters.filter(is_passed).collect();
    names.next().is_none().then_some(Signature { name, parameters, class, start })
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_board(name: &str) -> bool {
    has_word(name, "board gameboard grid state cells squares field b bo brd")
}

/// Which of the boards that a call is given suits the way that the program indexes `name`.
fn board_form(name: &str, text: &str) -> &'static str {
    let indexed = format!("{name}[");
    let mut indices = text.split(&indexed).skip(1).filter_map(|rest| rest.split_once(']'));
    if indices.any(|(_, after)| after.starts_with('[')) {
        "rows"
    } else if !(text.contains(&format!("{name}[9]")) || text.contains("] * 10")) {
        "board"
    } else if text.contains(&format!("{name} = {{")) {
        "numbered"
    } else {
        "board10"
    }
}
