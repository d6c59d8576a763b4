//! Finds the list in a Python or JSON file, by working out the values that need no running.

mod expressions;
mod lists;
mod statements;

use std::collections::HashMap;

use pattern::format::ErrorAt;
use ruff_python_ast::{StmtFunctionDef, token::TokenKind};
use ruff_python_parser::{Mode, ParseOptions, lexer::lex, parse};
use ruff_text_size::Ranged;

use self::lists::Sighting;
use super::{
    findings::{Comment, DoubtAt, DoubtCause, Findings},
    rule::alphabet::Alphabet,
    source::SourceText,
    values::{Node, Values},
};

/// A syntax tree that may be deeper is left to the tolerant reader, which needs no stack.
const MAX_NESTING: usize = 200;

/// A walk through one file.
struct Evaluator<'a, 's, 't> {
    values: Values<'a, 's>,
    /// The module's names, and then those of each function that the walk is in.
    scopes: Vec<HashMap<&'a str, Node<'a>>>,
    /// Each function's body, until it is walked, and then the list that it returns.
    functions: HashMap<&'a str, Result<Option<Node<'a>>, &'t StmtFunctionDef>>,
    returned: Option<Node<'a>>,
    /// The stretch of code that runs from start to end, by where it starts. 0 is the top level.
    block: usize,
    /// Whether the present code only shows or tests what it is given.
    is_showing: bool,
    /// Whether one rule indexes or calls another, which is what a lost comma makes of them.
    has_lost_comma: bool,
    sightings: Vec<Sighting<'a>>,
    findings: Findings<'a>,
}

/// `None` if no whole rule is among the file's values. The error is Python's own.
pub fn read<'a>(
    source: &SourceText<'a>,
    alphabet: &Alphabet,
    is_notebook: bool,
) -> Result<Option<Findings<'a>>, ErrorAt<'a>> {
    use TokenKind::{Class, Def, For, If, Lambda, Match, Return, Try, While};
    let (text, mode) = (source.text, if is_notebook { Mode::Ipython } else { Mode::Module });
    if !is_shallow(text, mode) {
        return Ok(None);
    }
    let parsed = parse(text, ParseOptions::from(mode)).map_err(|error| {
        let detail =
            format!("Python cannot read this: {}.", text::one_line(&error.error.to_string(), 200));
        (text.get(error.location.to_std_range()).unwrap_or(text), detail)
    })?;
    let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
    let comments = comments.map(|token| Comment::new(&text[token.range()][1..])).collect();
    let is_code =
        |kind| matches!(kind, Def | Lambda | Class | For | While | If | Match | Try | Return);
    let code =
        parsed.tokens().iter().find(|token| is_code(token.kind())).map(|it| &text[it.range()]);
    let mut evaluator = Evaluator {
        values: Values::new(source, alphabet),
        scopes: vec![HashMap::new()],
        functions: HashMap::new(),
        returned: None,
        block: 0,
        is_showing: false,
        has_lost_comma: false,
        sightings: Vec::new(),
        findings: Findings { comments, code, ..Findings::default() },
    };
    evaluator.module(parsed.syntax().as_module().map_or(&[], |module| &module.body));
    let Evaluator { values, sightings, mut findings, has_lost_comma, .. } = evaluator;
    findings.comments.sort_by_key(|comment| source.start(comment.body));
    lists::choose(&values, sightings, &mut findings);
    if !values.spend(0) {
        findings.doubts.push(DoubtAt { place: text, cause: DoubtCause::TooMuchCode });
        return Ok(Some(findings));
    }
    let has_rules =
        findings.rules.iter().any(|rule| rule.is_whole) || !findings.unplayed.is_empty();
    Ok((has_rules && !has_lost_comma).then_some(findings))
}

/// Bounds the depth of the tree from its tokens: each operator or bracket may add a level, until a
/// comma or the end of a statement.
fn is_shallow(text: &str, mode: Mode) -> bool {
    // For each open bracket, the depth of its present item and of its deepest.
    let (mut lexer, mut open, mut blocks) = (lex(text, mode), vec![[0, 0]], 0_usize);
    let mut lambdas = 0;
    loop {
        let last = open.len() - 1;
        let [item, deepest] = open[last];
        match lexer.next_token() {
            TokenKind::EndOfFile => return true,
            TokenKind::Indent => blocks += 1,
            TokenKind::Dedent => blocks = blocks.saturating_sub(1),
            TokenKind::Lambda => lambdas += 1,
            TokenKind::Newline => (open, lambdas) = (vec![[0, 0]], 0),
            TokenKind::Comma | TokenKind::Semi => open[last] = [0, deepest.max(item)],
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => open.push([0, 0]),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace if last > 0 => {
                open.pop();
                open[last - 1][0] = open[last - 1][0].max(item).max(deepest) + 1;
            }
            kind if kind.is_operator() || kind.is_keyword() => open[last][0] += 1,
            _ => {}
        }
        if open.len() + blocks + lambdas + open[open.len() - 1][0] > MAX_NESTING {
            return false;
        }
    }
}

impl<'a> Evaluator<'a, '_, '_> {
    fn text(&self, code: &impl Ranged) -> &'a str {
        &self.values.source.text[code.range()]
    }

    fn doubt(&mut self, place: &'a str) {
        if !self.is_showing {
            self.findings.doubts.push(DoubtAt { place, cause: DoubtCause::NotFollowed });
        }
    }

    /// Walks code that may run any number of times.
    fn in_block(&mut self, code: &impl Ranged, is_showing: bool, walk: impl FnOnce(&mut Self)) {
        let outer = (self.block, self.is_showing);
        (self.block, self.is_showing) = (code.start().to_usize() + 1, outer.1 || is_showing);
        walk(self);
        (self.block, self.is_showing) = outer;
    }
}
