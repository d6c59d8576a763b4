//! The three ways of matching a line rule must agree.

use board::{Board, Cell, Mark, Position, TicTacToeIndex, Variant, WinRule};
use proptest::prelude::*;

use super::{
    line_matcher::{LineMatcher, WholeBoard},
    *,
};

fn rulebook(rules: &str) -> Rulebook {
    crate::format::strict(&format!("format: 1\nboards: any\n{rules}")).unwrap()
}

/// The numbers of the cells at which a one-rule rulebook fits, with X to move.
fn fitting(rule: &str, variant: Variant, rows: &str) -> Vec<u16> {
    let (rulebook, board) = (rulebook(rule), Board::drawn(variant, rows));
    let fits = |&cell: &Cell| rulebook.rules()[0].pattern.shape(&board, Mark::X, cell).is_some();
    board.blanks().cells(variant).filter(fits).map(Cell::number).collect()
}

#[test]
fn each_term_needs_a_line_of_its_own() {
    assert_eq!(fitting("line X* & X*", Variant::TICTACTOE, "X_X/___/___"), [5]);
}

#[test]
fn a_line_stops_at_the_edge_and_can_ask_for_it() {
    let variant = Variant::new(4, 3, 3, WinRule::Freestyle).unwrap();
    assert_eq!(fitting("line XX*", variant, "__XX/____/____"), [2]);
    assert_eq!(fitting("line =XX*", variant, "_XX_/____/XX__"), [11]);
}

#[test]
fn a_dot_is_any_cell_but_must_be_on_the_board() {
    let row = Variant::new(6, 3, 3, WinRule::Freestyle).unwrap();
    assert_eq!(fitting("line X.*..", row, "_XO___/______/___X__"), [4]);
    assert_eq!(fitting("line =..*...=", row, "______/XXXXXX/OOOOOO"), [3, 4]);
}

#[test]
fn brackets_refuse_an_overrun_only_on_exact_boards() {
    let on = |exact| {
        fitting(
            "line (XX*)",
            Variant::new(5, 3, 3, WinRule::exact_if(exact)).unwrap(),
            "_XX_X/_____/_____",
        )
    };
    assert_eq!((on(false), on(true)), (vec![1, 4], vec![1]));
}

#[test]
fn a_rule_whose_cell_is_taken_is_passed_over() {
    let rulebook = rulebook("X.. ... ... 5\n... ... ... 9");
    let decide = |rows| {
        let position = Position::new(Board::drawn(Variant::TICTACTOE, rows), Mark::X).unwrap();
        rulebook.decide(&position, 0).map(|decision| (decision.cell.number(), decision.rule))
    };
    assert_eq!(
        [decide("XO_/___/___"), decide("X__/_O_/___")],
        [Some((5, Some(0))), Some((9, Some(1)))]
    );
}

#[test]
fn a_reason_names_the_real_marks_and_keeps_other_braces() {
    let rulebook = rulebook("[a] {computer} stops {opponent}: {{x} {\nline *");
    assert_eq!(rulebook.rules()[0].reason_for(Mark::O), "O stops X: {{x} {");
}

fn line_rule() -> impl Strategy<Value = String> {
    let line = r"(=|\(X|\(O)?[XO_.]{0,2}\*[XO_.]{0,2}(=|X\)|O\))?";
    let term = prop::collection::vec(line, 1..4).prop_map(|lines| lines.join(" | "));
    prop::collection::vec(term, 1..4).prop_map(|terms| format!("line {}", terms.join(" & ")))
}

proptest! {
    #![proptest_config(random::seeded(3, 256))]

    #[test]
    fn a_whole_board_matches_where_single_cells_do(
        rule in line_rule(), width in 3..=26_usize, height in 3..=26_usize, exact: bool, rows in "[XO_]{676}",
    ) {
        let variant = Variant::new(width, height, 3, WinRule::exact_if(exact)).unwrap();
        let rulebook = rulebook(&rule);
        let Pattern::Line(compiled) = &rulebook.rules()[0].pattern else { unreachable!() };
        let board = Board::drawn(variant, &rows);
        let matching = WholeBoard::new(&board, Mark::X, board.blanks()).matching(compiled);
        prop_assert_eq!(matching.cells(variant).map(Cell::number).collect::<Vec<_>>(), fitting(&rule, variant, &rows));
    }

    #[test]
    fn the_table_matches_where_single_cells_do(rule in line_rule(), index in 0..TicTacToeIndex::COUNT) {
        let position = TicTacToeIndex::from_index(index);
        let letter = |cell| if position.mine().contains(cell) { 'X' } else if position.theirs().contains(cell) { 'O' } else { '_' };
        let rows: String = Variant::TICTACTOE.cells().map(letter).collect();
        let Candidates { rule: decider, cells } = rulebook(&rule).candidates(position);
        let matching: Vec<_> = cells.cells().filter(|_| decider.is_some()).map(Cell::number).collect();
        prop_assert_eq!(matching, fitting(&rule, Variant::TICTACTOE, &rows));
    }
}

#[test]
fn a_huge_line_rule_has_a_small_preview_and_text() {
    let rulebook = rulebook(&format!("let two = X*_ | *X_\nline O* & two{}", " | XX*".repeat(900)));
    let pattern = &rulebook.rules()[0].pattern;
    let term = |lines: &[&str], count| TermPreview {
        lines: lines.iter().map(ToString::to_string).collect(),
        count,
    };
    let terms = vec![term(&["O*"], 1), term(&["X*_", "*X_", "XX*", "XX*"], 902)];
    assert_eq!(pattern.preview(), Preview::Line(terms));
    assert_eq!(pattern.short_text(), text::one_line(&pattern.to_string(), 500));
}
