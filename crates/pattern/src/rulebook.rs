use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use board::{Cell, CellSet, Position, TicTacToeIndex, Variant};
use random::SplitMix64;

use super::{
    Candidates, Definition, Origin, Pattern, Rule,
    line_matcher::{LineMatcher, WholeBoard},
    table,
};

/// An ordered list of rules. The first that matches decides.
#[derive(Clone, Debug)]
pub struct Rulebook {
    /// One line of at most [`Rule::MAX_REASON`] characters.
    pub about: Option<String>,
    pub boards: Boards,
    /// The names that line rules use, each before its first use.
    pub definitions: Vec<Arc<Definition>>,
    pub origin: Origin,
    rules: Vec<Rule>,
    table: OnceLock<Box<[Candidates]>>,
}

/// The boards that a rulebook is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Boards {
    #[default]
    TicTacToe,
    /// Those on which this many in a row win.
    Connect(u8),
    Any,
}

/// A rulebook's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    /// The index of the rule that decided. `None` if none matched and the cell is random.
    pub rule: Option<u16>,
}

impl Rulebook {
    pub const MAX_RULES: usize = 10_000;

    /// A rulebook for tic-tac-toe in the usual notation.
    pub fn new(rules: Vec<Rule>) -> Self {
        Self {
            about: None,
            boards: Boards::default(),
            definitions: Vec::new(),
            origin: Origin::default(),
            rules,
            table: OnceLock::new(),
        }
    }

    /// This rulebook with other rules.
    pub fn with_rules(&self, rules: Vec<Rule>) -> Self {
        Self {
            about: self.about.clone(),
            boards: self.boards,
            definitions: self.definitions.clone(),
            origin: self.origin.clone(),
            ..Self::new(rules)
        }
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// How many alternatives the line rules try, with their names expanded.
    pub fn line_count(&self) -> usize {
        let terms = self.rules.iter().flat_map(|rule| match &rule.pattern {
            Pattern::Line(rule) => &*rule.terms,
            Pattern::Grid(_) | Pattern::Symmetric(_) => &[],
        });
        terms.map(|term| term.lines().len()).sum()
    }

    /// A generous estimate of the memory that the compiled rulebook takes.
    pub fn footprint(&self) -> usize {
        const PER_LINE: usize = 256;
        let defined: usize =
            self.definitions.iter().map(|named| 1 + named.term.lines().len()).sum();
        let words = self
            .rules
            .iter()
            .map(|rule| 2 * size_of::<Rule>() + rule.name.len() + rule.reason.len());
        size_of::<[Candidates; TicTacToeIndex::COUNT]>()
            + PER_LINE * (defined + self.line_count())
            + words.sum::<usize>()
            + self.origin.footprint()
    }

    /// The first call compiles the rules to a table.
    pub fn candidates(&self, position: TicTacToeIndex) -> Candidates {
        self.table.get_or_init(|| table::compile(&self.rules))[position.index()]
    }

    /// The move in `position`, unless the game is over. The seed settles ties.
    pub fn decide(&self, position: &Position, seed: u32) -> Option<Decision> {
        let mut random = SplitMix64::new(u64::from(seed) << 32 | position.ply() as u64);
        let (rule, cell) = if let Some(index) = position.tictactoe_index() {
            let Candidates { rule, cells } = self.candidates(index);
            (rule, cells.cells().nth(random.below(cells.len())))
        } else {
            let (rule, cells) = match position.variant().is_tictactoe() {
                true => self.first_match_off_the_table(position)?,
                false => self.first_line_match(position)?,
            };
            (rule, cells.cells(position.variant()).nth(random.below(cells.len())))
        };
        Some(Decision { cell: cell?, rule })
    }

    /// The rules that fit `cell`, in order and with their indices.
    pub fn fitting<'a>(
        &'a self,
        position: &Position,
        cell: Cell,
    ) -> impl Iterator<Item = (u16, &'a Rule)> {
        let fits = move |rule: &Rule| rule.pattern.shape(position.board(), position.turn()?, cell);
        (0..).zip(&self.rules).filter(move |(_, rule)| fits(rule).is_some())
    }

    /// For a position that was set up with numbers of marks that turns cannot give.
    fn first_match_off_the_table(&self, position: &Position) -> Option<(Option<u16>, CellSet)> {
        let (board, turn, blanks) = (position.board(), position.turn()?, position.legal_moves());
        let matching = |rule: &Rule| {
            let mut cells = CellSet::default();
            (blanks.cells(board.variant()))
                .filter(|&cell| rule.pattern.shape(board, turn, cell).is_some())
                .for_each(|cell| cells.insert(cell, board.variant()));
            cells
        };
        let mut matches = (0..).zip(&self.rules).map(|(index, rule)| (Some(index), matching(rule)));
        Some(matches.find(|(_, cells)| !cells.is_empty()).unwrap_or((None, blanks)))
    }

    fn first_line_match(&self, position: &Position) -> Option<(Option<u16>, CellSet)> {
        let matcher = WholeBoard::new(position.board(), position.turn()?, position.legal_moves());
        let mut matches = (0..).zip(&self.rules).filter_map(|(index, rule)| match &rule.pattern {
            Pattern::Line(rule) => Some((Some(index), matcher.matching(rule))),
            Pattern::Grid(_) | Pattern::Symmetric(_) => None,
        });
        Some(matches.find(|(_, cells)| !cells.is_empty()).unwrap_or((None, *matcher.free())))
    }
}

impl Boards {
    pub const fn include(self, variant: Variant) -> bool {
        match self {
            Self::TicTacToe => variant.is_tictactoe(),
            Self::Connect(connect) => variant.connect() == connect as usize,
            Self::Any => true,
        }
    }
}

/// As the `boards:` header writes it.
impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TicTacToe => f.write_str("tictactoe"),
            Self::Connect(connect) => write!(f, "connect {connect}"),
            Self::Any => f.write_str("any"),
        }
    }
}
