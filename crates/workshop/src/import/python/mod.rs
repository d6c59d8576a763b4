//! Finds the list that a Python program plays, by following what needs no running.
//!
//! `statements` and `expressions` work out each name's value, and note where a list of rules is
//! used, or is changed in a way that they cannot follow. `played` then says which list is played.

mod calls;
mod expressions;
mod loops;
mod played;
mod statements;

use std::collections::HashMap;

use ruff_python_ast::{StmtFunctionDef, token::TokenKind};
use ruff_python_parser::{Mode, ParseOptions, lexer::lex, parse};
use ruff_text_size::Ranged;

use self::played::ValueUse;
use super::{
    findings::{Comment, DoubtAt, DoubtCause, Findings},
    rule::alphabet::Alphabet,
    source::SourceText,
    values::{Node, Values},
};

/// A syntax tree that may be deeper is left to the tolerant reader, which needs no stack.
const MAX_NESTING: usize = 200;

type Names<'a> = HashMap<&'a str, Node<'a>>;

/// A walk through one program.
struct Follower<'a, 's, 't> {
    values: Values<'a, 's>,
    /// The module's names, and then those of each function that is being followed.
    scopes: Vec<Names<'a>>,
    functions: HashMap<&'a str, &'t StmtFunctionDef>,
    /// What each function that has been followed returns.
    results: HashMap<&'a str, Option<Node<'a>>>,
    /// What the present function returns, if that holds rules.
    returned: Option<Node<'a>>,
    /// Numbers the stretch of code that surely runs from start to end, once.
    block: usize,
    block_count: usize,
    /// Whether the present code only shows or tests what it is given.
    is_showing: bool,
    /// Whether a rule stands as an index, which is what a lost comma between two makes of it.
    has_lost_comma: bool,
    uses: Vec<ValueUse<'a>>,
    comments: Vec<Comment<'a>>,
    doubts: Vec<DoubtAt<'a>>,
}

/// `None` if the file is not Python that could run, or has no whole rule among its values.
pub fn read<'a>(
    source: &SourceText<'a>,
    alphabet: &Alphabet,
    is_notebook: bool,
) -> Option<Findings<'a>> {
    let mode = if is_notebook { Mode::Ipython } else { Mode::Module };
    let parsed = is_shallow(source.text, mode)
        .then(|| parse(source.text, ParseOptions::from(mode)).ok())??;
    let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
    let mut follower = Follower {
        values: Values::new(source, alphabet),
        scopes: vec![Names::new()],
        functions: HashMap::new(),
        results: HashMap::new(),
        returned: None,
        block: 0,
        block_count: 0,
        is_showing: false,
        has_lost_comma: false,
        uses: Vec::new(),
        comments: comments.map(|token| Comment::new(&source.text[token.range()][1..])).collect(),
        doubts: Vec::new(),
    };
    follower.module(&parsed.syntax().as_module()?.body);
    let Follower { values, uses, mut comments, doubts, has_lost_comma, .. } = follower;
    comments.sort_by_key(|comment| source.start(comment.body));
    comments.dedup_by_key(|comment| source.start(comment.body));
    let mut findings =
        played::choose(&values, uses, Findings { comments, doubts, ..Findings::default() });
    if !values.spend(0) {
        findings.doubts.push(DoubtAt { place: source.text, cause: DoubtCause::TooMuchCode });
    }
    let has_rules =
        findings.rules.iter().any(|rule| rule.is_whole) || !findings.unplayed.is_empty();
    (has_rules && !has_lost_comma).then_some(findings)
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

impl<'a> Follower<'a, '_, '_> {
    fn text(&self, code: &impl Ranged) -> &'a str {
        &self.values.source.text[code.range()]
    }

    fn doubt(&mut self, place: &'a str, cause: DoubtCause) {
        if !self.is_showing {
            self.doubts.push(DoubtAt { place, cause });
        }
    }

    /// Follows code that may run any number of times.
    fn in_new_block<T>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        self.block_count += 1;
        let outer = std::mem::replace(&mut self.block, self.block_count);
        let result = follow(self);
        self.block = outer;
        result
    }

    fn showing_if<T>(&mut self, is_showing: bool, follow: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_showing;
        self.is_showing |= is_showing;
        let result = follow(self);
        self.is_showing = outer;
        result
    }
}
