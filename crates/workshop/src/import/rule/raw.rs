//! Some cells that belong together, with the numbers and words beside them.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    key,
    token::{Role, Token, TokenKind, count_cells},
};
use crate::import::source::SourceText;

pub struct RawRule<'a> {
    /// With any empty fields beside them, and any word or number that stands among them.
    pub cells: Vec<Token<'a>>,
    /// The numbers that may be the move, on each side of the cells.
    pub before: SmallVec<[Token<'a>; 2]>,
    pub after: SmallVec<[Token<'a>; 2]>,
    /// A number further to the left that was taken for part of a label, as in `rule 2`.
    pub label_number: Option<&'a str>,
    pub words: RuleWords<'a>,
    /// From its first cell or number to its last.
    pub place: &'a str,
    /// The same with its brackets, inside which a comment is its own.
    pub extent: &'a str,
    /// Whether there is nothing else on its line or in its brackets.
    pub is_bare: bool,
}

/// What a list says of a rule, in fields of its own.
#[derive(Clone, Copy, Default)]
pub struct RuleWords<'a> {
    pub name: Option<&'a str>,
    pub reason: Option<&'a str>,
    pub is_symmetric: bool,
}

/// The stretches of `tokens` that are cells. Two that are too short are joined across a typo.
pub fn runs(tokens: &[Token]) -> Vec<Range<usize>> {
    const WIDEST_TYPO: usize = 2;
    let is_member = |token: &Token| token.is_cells() || token.kind == TokenKind::Empty;
    let mut runs: Vec<(Range<usize>, usize)> = Vec::new();
    let mut end = 0;
    for chunk in tokens.chunk_by(|a, b| is_member(a) == is_member(b)) {
        let (start, count) = (end, count_cells(chunk));
        end += chunk.len();
        if count == 0 && chunk.len() < 9 || !is_member(&chunk[0]) {
            continue;
        }
        let is_typo = |gap: &[Token]| {
            // As in `X, O, ANY = 'X', 'O', '.'`.
            let is_assignment = chunk[0].is_quoted
                && gap.last().is_some_and(|last| last.role == Role::Aside && !last.is_quoted);
            gap.len() <= WIDEST_TYPO
                && gap.iter().all(|token| token.kind != TokenKind::Edge)
                && !is_assignment
        };
        match runs.last_mut() {
            Some((run, so_far))
                if (1..9).contains(so_far)
                    && (1..9).contains(&count)
                    && is_typo(&tokens[run.end..start]) =>
            {
                *so_far += start - run.end + count;
                run.end = end;
            }
            _ => runs.push((start..end, count)),
        }
    }
    // A digit on its own is a number, even one that could be a cell.
    let is_number = |run: &Range<usize>| match &tokens[run.clone()] {
        [token] => token.may_be_number() && token.count < 3,
        _ => false,
    };
    runs.into_iter().map(|(run, _)| run).filter(|run| !is_number(run)).collect()
}

impl<'a> RawRule<'a> {
    /// The one raw rule in a bracket.
    pub fn in_brackets(
        tokens: &[Token<'a>],
        whole: &'a str,
        source: &SourceText<'a>,
    ) -> Option<Self> {
        let longest =
            || runs(tokens).into_iter().max_by_key(|run| count_cells(&tokens[run.clone()]));
        let raw = Self::by_keys(tokens, source)
            .or_else(|| Some(Self::around(tokens, longest()?, source)))?;
        Some(Self { extent: whole, ..raw })
    }

    /// The raw rule whose nine cells have keys or columns with numbers, in whatever order.
    pub fn by_keys(tokens: &[Token<'a>], source: &SourceText<'a>) -> Option<Self> {
        let rank =
            |token: &Token| if let Role::Cell(rank) = token.role { Some(rank) } else { None };
        let mut cells: Vec<_> =
            tokens.iter().copied().filter(|token| rank(token).is_some()).collect();
        cells.sort_by_key(rank);
        if cells.len() != 9 || cells.windows(2).any(|pair| pair[0].role == pair[1].role) {
            return None;
        }
        let others = tokens.iter().copied().filter(|token| rank(token).is_none());
        let others =
            others.filter(|token| token.role != Role::Aside || token.kind != TokenKind::Empty);
        let ordered: Vec<_> = cells.into_iter().chain(others).collect();
        Some(Self::around(&ordered, 0..9, source))
    }

    /// The raw rule whose cells are `tokens[run]`, and to which all the other tokens belong.
    pub fn around(tokens: &[Token<'a>], run: Range<usize>, source: &SourceText<'a>) -> Self {
        let run = with_typos(tokens, run);
        let (left, right) = (&tokens[..run.start], &tokens[run.end..]);
        let is_named = |token: &Token| token.kind == TokenKind::Number && token.role == Role::Move;
        let pick = |wanted: &dyn Fn(&Token) -> bool| {
            [left, right].map(|side| {
                side.iter().copied().filter(|token| wanted(token)).collect::<SmallVec<_>>()
            })
        };
        let mut numbers = pick(&is_named);
        if numbers.iter().all(SmallVec::is_empty) {
            numbers = [numbers_before(left, source), numbers_after(right, source)];
        }
        if numbers.iter().all(SmallVec::is_empty) {
            numbers = pick(&|token| token.may_be_number() && token.role == Role::Unknown);
        }
        let [before, after] = numbers;
        let cells = tokens[run].to_vec();
        let own = cells.iter().chain(&before).chain(&after);
        let place = own.fold(cells[0].text, |place, token| source.join(place, token.text));
        let edges = left
            .last()
            .into_iter()
            .chain(right.first())
            .filter(|token| token.kind == TokenKind::Edge);
        Self {
            cells,
            before,
            after,
            label_number: left.iter().rfind(|token| is_free_number(token)).map(|token| token.text),
            words: RuleWords::among(left, right, source),
            place,
            extent: edges.fold(place, |extent, edge| source.join(extent, edge.text)),
            is_bare: left.iter().chain(right).all(|token| token.kind != TokenKind::Text),
        }
    }

    pub fn count(&self) -> usize {
        count_cells(&self.cells)
    }

    pub fn has_number(&self) -> bool {
        !(self.before.is_empty() && self.after.is_empty())
    }

    pub fn widen(&mut self, slice: &'a str, source: &SourceText<'a>) {
        self.place = source.join(self.place, slice);
        self.extent = source.join(self.extent, slice);
    }

    /// Adds the next row of a grid that is drawn on three lines.
    pub fn add_row(&mut self, row: Self, source: &SourceText<'a>) {
        self.widen(row.extent, source);
        self.cells.extend(row.cells);
        self.after.extend(row.before.into_iter().chain(row.after));
        self.words.name = self.words.name.or(row.words.name);
        self.words.reason = self.words.reason.or(row.words.reason);
        self.words.is_symmetric |= row.words.is_symmetric;
    }
}

/// Takes in a word at either end that must have been meant for the missing cells.
fn with_typos(tokens: &[Token], mut run: Range<usize>) -> Range<usize> {
    let missing = 9_usize.saturating_sub(count_cells(&tokens[run.clone()]));
    let is_typo = |token: &Token| {
        token.kind == TokenKind::Text
            && token.role == Role::Plain
            && missing <= 3
            && token.text.chars().count() == missing
    };
    if run.start > 0 && is_typo(&tokens[run.start - 1]) {
        run.start -= 1;
    } else if tokens.get(run.end).is_some_and(is_typo) {
        run.end += 1;
    }
    run
}

fn is_free_number(token: &Token) -> bool {
    token.may_be_number() && token.role == Role::Plain
}

/// Whether a token has any bearing on which number goes with some cells.
fn matters(token: &&Token) -> bool {
    !matches!(token.kind, TokenKind::Edge | TokenKind::Empty) && token.role == Role::Plain
}

/// Whether `number` is part of the phrase before it, as in `rule 3` but not `move 3` or `win, 3`.
fn belongs_to(words: &Token, number: &Token, source: &SourceText) -> bool {
    words.kind == TokenKind::Text
        && !words.is_quoted
        && source.between(words.text, number.text).chars().all(|c| c == ' ')
        && !introduces_move(words)
}

pub fn introduces_move(words: &Token) -> bool {
    let last = words.text.rsplit(char::is_whitespace).next().unwrap_or_default();
    words.kind == TokenKind::Text && key::role(last) == Role::Move
}

fn numbers_before<'a>(left: &[Token<'a>], source: &SourceText) -> SmallVec<[Token<'a>; 2]> {
    let left: SmallVec<[&Token; 4]> = left.iter().filter(matters).collect();
    let start = left.iter().rposition(|token| !is_free_number(token)).map_or(0, |at| at + 1);
    let numbers = match (&left[..start], &left[start..]) {
        ([number, words], []) if is_free_number(number) && words.kind == TokenKind::Text => {
            &left[..1]
        }
        ([.., words], [number, rest @ ..]) if belongs_to(words, number, source) => rest,
        (_, numbers) => numbers,
    };
    numbers.iter().map(|&&token| token).collect()
}

fn numbers_after<'a>(right: &[Token<'a>], source: &SourceText) -> SmallVec<[Token<'a>; 2]> {
    let mut right = right.iter().filter(matters).peekable();
    let is_words =
        |token: &&Token| token.kind == TokenKind::Text && token.text.chars().nth(1).is_some();
    let words = right.next_if(is_words);
    let numbers: SmallVec<_> = right.take_while(|token| is_free_number(token)).copied().collect();
    match words.zip(numbers.first()) {
        Some((words, number)) if belongs_to(words, number, source) => SmallVec::new(),
        _ => numbers,
    }
}

impl<'a> RuleWords<'a> {
    fn among(left: &[Token<'a>], right: &[Token<'a>], source: &SourceText<'a>) -> Self {
        let texts = || left.iter().chain(right).filter(|token| token.kind == TokenKind::Text);
        let with = |role| texts().find(|token| token.role == role).map(|token| token.text);
        let is_flag = |token: &Token| {
            token.role == Role::Plain && token.text.split(' ').next() == Some("symmetric")
        };
        let is_yes = |value: &str| {
            ["true", "yes", "y", "1", "x"].iter().any(|yes| value.eq_ignore_ascii_case(yes))
        };
        let is_remark = |token: &&Token| {
            token.kind == TokenKind::Text && token.role == Role::Plain && !is_flag(token)
        };
        let is_prose = right.iter().filter(is_remark).any(|token| !token.is_quoted)
            && right.iter().any(|token| token.is_quoted && is_remark(&token))
            && right.iter().find(matters).is_some_and(Token::may_be_number)
            && right.iter().all(|token| token.kind != TokenKind::Edge);
        let quoted = || {
            texts()
                .filter(is_remark)
                .rfind(|token| token.is_quoted && !is_prose)
                .map(|token| token.text)
        };
        let with_quotes = |token: &Token<'a>| {
            if token.is_quoted { source.widened(token.text) } else { token.text }
        };
        // Whatever follows the move, unless it is only the word that introduces the move.
        let trailing = || {
            let first = right
                .iter()
                .filter(is_remark)
                .find(|token| key::role(token.text) != Role::Move || token.text.contains(' '))?;
            let last = right
                .iter()
                .rfind(|token| !matches!(token.kind, TokenKind::Empty | TokenKind::Edge))?;
            let is_before_move =
                right.iter().find(matters).is_some_and(|token| token.kind == TokenKind::Text);
            let start =
                right.iter().skip_while(|token| !token.may_be_number()).skip(1).find(|token| {
                    (matters(token) || token.role == Role::Aside && token.kind == TokenKind::Text)
                        && token.text != "-"
                });
            Some(match start {
                Some(start) if !is_before_move => {
                    source.join(with_quotes(start), with_quotes(last))
                }
                _ => first.text,
            })
        };
        Self {
            name: with(Role::Name),
            reason: with(Role::Reason).or_else(quoted).or_else(trailing),
            is_symmetric: texts().any(is_flag) || with(Role::Symmetric).is_some_and(is_yes),
        }
    }
}
