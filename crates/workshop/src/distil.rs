//! Finds a short list that plays as a program does.
//!
//! Rules are chosen greedily from the top. Each must give the program's own move in every position
//! that it takes from those still undecided. Wins and blocks get rules of their own that hold their
//! line, so that they can be named for what they are.

use board::{Cell, CellMask, Mark, TicTacToeIndex};
use pattern::{Grid, Need, Pattern, Rulebook};

use super::{
    mask_list::{CONTENTS, contents},
    proof::SeatGames,
    strategy::{Behaviour, Strategy},
    tactic::Tactic,
    wording,
};

/// Plays as `strategy` does wherever its games in `seats` lead. Of several moves it takes the lowest.
pub fn distil(strategy: &dyn Strategy, seats: &[Mark]) -> Rulebook {
    let strategy = &LowestCell(strategy);
    let turns = seats.iter().flat_map(|&computer| SeatGames { strategy, computer }.turns());
    let examples: Vec<SeenMove> = turns.filter_map(|at| SeenMove::new(strategy, at)).collect();

    let (mut rules, mut undecided) = (Vec::new(), Vec::from_iter(&examples));
    while let Some(rule) = next_rule(&undecided) {
        undecided.retain(|example| !rule.matches(example));
        rules.push(rule);
    }
    for index in (0..rules.len()).rev() {
        let rule = rules.remove(index);
        let is_still_right = |example: &SeenMove| {
            rules.iter().find(|rule| rule.matches(example)).is_some_and(|it| it.agrees(example))
        };
        if !examples.iter().filter(|example| rule.matches(example)).all(is_still_right) {
            rules.insert(index, rule);
        }
    }

    let plain = |rule: &TrialRule| Pattern::Grid(Grid::new(rule.needs, rule.cell));
    let list =
        Rulebook::new(rules.iter().map(|it| wording::unexplained(plain(it), false)).collect());
    list.with_rules((0..rules.len()).map(|index| wording::explained(&list, index)).collect())
}

struct LowestCell<'a>(&'a dyn Strategy);

impl Strategy for LowestCell<'_> {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour {
        let cells = self.0.behaviour(position).cells.cells().take(1).collect();
        Behaviour { cells, ..Behaviour::default() }
    }
}

struct SeenMove {
    board: [Need; 9],
    cell: Cell,
    /// A win or a block, if it is one.
    tactic: Option<Tactic>,
}

impl SeenMove {
    fn new(strategy: &dyn Strategy, position: TicTacToeIndex) -> Option<Self> {
        let cell = strategy.behaviour(position).cells.cells().next()?;
        let tactic = [Tactic::Win, Tactic::Block].into_iter().find(|it| it.holds(position, cell));
        Some(Self { board: contents(position), cell, tactic })
    }
}

#[derive(Clone, Copy)]
struct TrialRule {
    needs: [Need; 9],
    cell: Cell,
    tactic: Option<Tactic>,
}

impl TrialRule {
    /// Every rule that asks no more than it must: the wins, the blocks, and then each free cell.
    fn simplest() -> impl Iterator<Item = Self> {
        let rule = |cell: Cell, line: CellMask, side, tactic| {
            let mut needs = [Need::Any; 9];
            line.cells().for_each(|other| needs[other.index()] = side);
            needs[cell.index()] = Need::Blank;
            Self { needs, cell, tactic }
        };
        let completions = move |(side, tactic)| {
            CellMask::ALL.cells().flat_map(move |cell| {
                let lines = CellMask::LINES.into_iter().filter(move |line| line.contains(cell));
                lines.map(move |line| rule(cell, line, side, Some(tactic)))
            })
        };
        let sides = [(Need::Mine, Tactic::Win), (Need::Theirs, Tactic::Block)];
        let quiet = move |cell| rule(cell, CellMask::NONE, Need::Any, None);
        sides.into_iter().flat_map(completions).chain(CellMask::ALL.cells().map(quiet))
    }

    fn matches(&self, example: &SeenMove) -> bool {
        self.needs.iter().zip(example.board).all(|(&need, held)| need == Need::Any || need == held)
    }

    fn agrees(&self, example: &SeenMove) -> bool {
        (self.cell, self.tactic) == (example.cell, example.tactic)
    }

    fn is_right_in(&self, examples: &[&SeenMove]) -> bool {
        examples.iter().all(|example| !self.matches(example) || self.agrees(example))
    }

    const fn needing(mut self, index: usize, need: Need) -> Self {
        self.needs[index] = need;
        self
    }
}

/// A rule that is right without any further condition, or else the one that decides the most.
fn next_rule(undecided: &[&SeenMove]) -> Option<TrialRule> {
    let useful =
        || TrialRule::simplest().filter(|rule| undecided.iter().any(|it| rule.matches(it)));
    useful().find(|rule| rule.is_right_in(undecided)).or_else(|| {
        let mut widest = (0, None);
        for simple in useful() {
            let before = widest.0;
            narrow(simple, 0, undecided, &mut widest);
            if widest.0 > before {
                widest.1 = widest.1.map(|rule| loosened(rule, simple, undecided));
            }
        }
        widest.1
    })
}

/// Adds conditions on the cells from `first` on until `rule` is right wherever it matches, and keeps
/// in `widest` the way that decides the most examples.
fn narrow(
    rule: TrialRule,
    first: usize,
    examples: &[&SeenMove],
    widest: &mut (usize, Option<TrialRule>),
) {
    let matching: Vec<_> = examples.iter().copied().filter(|it| rule.matches(it)).collect();
    let agreeing = matching.iter().filter(|example| rule.agrees(example)).count();
    if agreeing <= widest.0 {
        return;
    } else if agreeing == matching.len() {
        *widest = (agreeing, Some(rule));
        return;
    }
    for index in (first..9).filter(|&index| rule.needs[index] == Need::Any) {
        for need in CONTENTS {
            narrow(rule.needing(index, need), index + 1, &matching, widest);
        }
    }
}

/// Without the conditions that `rule` has beyond `simple` and does not need.
fn loosened(rule: TrialRule, simple: TrialRule, examples: &[&SeenMove]) -> TrialRule {
    (0..9).fold(rule, |rule, index| {
        let looser = rule.needing(index, simple.needs[index]);
        if looser.is_right_in(examples) { looser } else { rule }
    })
}
