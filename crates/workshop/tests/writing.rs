use board::{Cell, CellMask, TicTacToeIndex};
use pattern::{
    Boards, CellLayout, Grid, Layout, Need, Origin, Pattern, ReadAs, Rule, Rulebook, Style,
    format::{self, built_in, write::*},
};
use proptest::{prelude::*, sample::select};
use text::one_line;
use tictactell_workshop::import::{self, Options};

const LETS: &str = "format: 1\nlet a = X*_ | =*O\nlet b = a | (X*X)\n";

fn words(limit: usize) -> impl Strategy<Value = String> {
    let usual =
        select(&["rule-1", "rule-2", "Completes a line.", "The board fits this pattern."][..]);
    let sign = prop_oneof![select(&['#', '[', ']', '\\', ' ', ':', '\n', '\''][..]), any::<char>()];
    let odd = prop::collection::vec(sign, 0..80).prop_map(String::from_iter);
    let words = prop_oneof![usual.prop_map(str::to_owned), odd];
    words
        .prop_map(move |words| one_line(&words, limit))
        .prop_filter("empty", |words| !words.is_empty())
}

fn grid() -> impl Strategy<Value = Grid> {
    let need = select(&[Need::Mine, Need::Theirs, Need::Blank, Need::Any, Need::Any][..]);
    (prop::array::uniform9(need), 0..9_usize)
        .prop_map(|(needs, cell)| Grid::new(needs, Cell::from_index(cell)))
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let choice = select(&["a", "b", "*", "OO*", "_*.", "=X*=", "=*=", "*_", "XX*XX", "(O*"][..]);
    let term = prop::collection::vec(choice, 1..3).prop_map(|choices| choices.join("|"));
    let line = prop::collection::vec(term, 1..=4).prop_map(|terms| {
        format::strict(&format!("{LETS}line {}", terms.join("&"))).unwrap().rules()[0]
            .pattern
            .clone()
    });
    prop_oneof![grid().prop_map(Pattern::Grid), grid().prop_map(Pattern::Symmetric), line]
}

fn rulebook() -> impl Strategy<Value = Rulebook> {
    let rule = (words(Rule::MAX_NAME), words(Rule::MAX_REASON), any::<bool>(), pattern()).prop_map(
        |(name, reason, added, pattern)| Rule {
            name: name.into(),
            reason: reason.into(),
            line: 1,
            added,
            pattern,
        },
    );
    let boards = select(&[Boards::TicTacToe, Boards::Any, Boards::Connect(3)][..]);
    let about = prop::option::of(words(Rule::MAX_REASON));
    (prop::collection::vec(rule, 1..8), about, boards).prop_map(|(rules, about, boards)| {
        let mut rulebook = format::strict(&format!("{LETS}line *")).unwrap().with_rules(rules);
        (rulebook.about, rulebook.boards) = (about, boards);
        rulebook
    })
}

fn notation() -> impl Strategy<Value = ReadAs> {
    use CellLayout::*;
    let signs =
        ["X,O,_,.", "O,X, ,?", "1,2,0,*", "1,2,0,3", "1,-1,0,None", "me,you,,any", "#,@,.,-"];
    let cells = select(&[Flat, List, Rows, Text, RowTexts][..]);
    (select(signs.to_vec()), 0..=1_u8, cells, any::<[bool; 7]>()).prop_map(
        |(signs, base, cells, flags)| {
            let mut signs = signs.split(',').map(|sign| sign.parse().unwrap());
            let [computer, opponent, blank, any] = [(); 4].map(|()| signs.next().unwrap());
            let [
                is_tuple,
                is_move_first,
                quotes_move,
                is_lower_case,
                has_zero_for_o,
                quotes_values,
                has_empty_strings,
            ] = flags;
            let layout = Layout { cells, is_tuple, is_move_first, quotes_move };
            let style =
                Style { layout, is_lower_case, has_zero_for_o, quotes_values, has_empty_strings };
            ReadAs { computer, opponent, blank, any, base, style }
        },
    )
}

fn assert_is_read_back(rulebook: &Rulebook) {
    let again = import::read(text(rulebook).as_bytes(), &Options::default()).unwrap();
    assert_eq!(again.rules(), renumbered(rulebook).rules());
    assert_eq!((&again.about, again.boards), (&rulebook.about, rulebook.boards));
    assert_eq!((&again.definitions, &again.origin), (&rulebook.definitions, &Origin::default()));
}

proptest! {
    #![proptest_config(random::seeded(1, 200))]

    #[test]
    fn any_rulebook_is_read_back_exactly(rulebook in rulebook()) {
        assert_is_read_back(&rulebook);
    }

    #[test]
    fn plain_rules_offer_the_cells_that_their_pattern_does(pattern in pattern()) {
        let offered = |patterns: Vec<Pattern>| {
            let mut cells = vec![CellMask::NONE; TicTacToeIndex::COUNT];
            for (cell, positions) in patterns.iter().flat_map(Pattern::offers) {
                positions.iter().for_each(|at| cells[at.index()] = cells[at.index()] | CellMask::only(cell));
            }
            cells
        };
        let plain = expand::grids(&pattern).into_iter().map(Pattern::Grid).collect();
        prop_assert!(offered(plain) == offered(vec![pattern]));
    }

    #[test]
    fn a_python_list_is_read_back_with_no_options(rulebook in rulebook(), notation in notation()) {
        let grids: Vec<_> = rulebook.rules().iter().flat_map(|rule| expand::grids(&rule.pattern)).collect();
        prop_assume!(!grids.is_empty());
        let list = python(&rulebook, notation).unwrap();
        let again = import::read(list.as_bytes(), &Options::default()).unwrap_or_else(|error| panic!("{list}\n{error}"));
        prop_assert_eq!(Vec::from_iter(again.rules().iter().filter_map(|rule| rule.pattern.grid())), grids, "{}", list);
    }
}

proptest! {
    #![proptest_config(random::seeded(2, 1000))]

    #[test]
    fn a_lone_rule_is_read_back_in_any_notation(grid in grid(), notation in notation()) {
        let file = format!("format: 1\n{}", Pattern::Grid(grid));
        let list = python(&format::strict(&file).unwrap(), notation).unwrap();
        let again = import::read(list.as_bytes(), &Options::default()).map_err(|it| it.to_string());
        prop_assert_eq!(again.map(|it| it.rules()[0].pattern.grid()), Ok(Some(grid)), "{}", list);
    }
}

#[test]
fn a_python_list_has_the_marks_numbering_and_types_that_were_read() {
    for (signs, rule) in [
        ("", "['x','o','-','?','?','?','?','?','?',2]"),
        ("", "['X','O','','.','.','.','.','.','.','3']"),
        ("", "['X','0','_','.','.','.','.','.','.',3]"),
        ("", "('XO ......',3)"),
        ("", "(3,'XO_','...','...')"),
        ("", "(['X','O','_','.','.','.','.','.','.'],3)"),
        ("", "[[['X','O','_'],['.','.','.'],['.','.','.']],3]"),
        ("1 -1 0 None", "[1,-1,0,None,None,None,None,None,None,2]"),
        ("1.0 -1.0 0.0 0.5", "[1.0,-1.0,0.0,0.5,0.5,0.5,0.5,0.5,0.5,3]"),
        ("X O 0 .", "['X','O',0,'.','.','.','.','.','.',3]"),
        ("1 2 0 *", "['1','2','0','*','*','*','*','*','*',3]"),
        ("10 20 0 ?", "[10,20,0,'?','?','?','?','?','?',3]"),
        ("me you free any", "['me','you','free','any','any','any','any','any','any',3]"),
    ] {
        let mut signs = signs.split_whitespace().map(|sign| sign.parse().unwrap());
        let [computer, opponent, blank, any] = [(); 4].map(|()| signs.next());
        let options = Options { computer, opponent, blank, any, ..Options::default() };
        let written = |file: &str, options| {
            let rulebook = import::read(file.as_bytes(), options).unwrap();
            assert_eq!(rulebook.rules()[0].pattern.to_string(), "XO_ ... ... 3", "{file}");
            python(&rulebook, rulebook.origin.read_as).unwrap()
        };
        let list = written(&format!("patterns = [{rule}]"), &options);
        assert!(list.replace([' ', '\n'], "").contains(&rule.replace(' ', "")), "{rule}\n{list}");
        assert_eq!(written(&list, &Options::default()), list);
    }
}

#[test]
fn a_list_that_may_hold_more_is_not_written() {
    let file = "patterns = [('XX_......', 3)] + more()";
    let rulebook = import::read(file.as_bytes(), &Options::default()).unwrap();
    assert!(download(&rulebook).unwrap_err().to_string().contains("more()"));
    assert!(python(&rulebook, ReadAs::default()).unwrap_err().to_string().contains("more()"));
}

#[test]
fn the_built_in_rulebooks_are_read_back_exactly() {
    built_in::all().for_each(|(_, _, rulebook)| assert_is_read_back(&rulebook));
}

#[test]
fn a_shared_heading_is_not_written_again_for_each_rule() {
    let rules = "XX_ ... ... 3\nXX_ ... ... 3\nOO_ ... ... 3\nOO_ ... ... 3\n".repeat(500);
    for heading in
        [format!("[] {}", "r".repeat(500)), format!("[{}]", "n".repeat(64)), String::new()]
    {
        let file = format!("format: 1\n{heading}\n{rules}");
        assert!(text(&format::strict(&file).unwrap()).len() < file.len() + 200, "{heading}");
    }
}

#[test]
fn what_is_no_python_list_is_refused() {
    let error = |body: &str| {
        python(&format::strict(&format!("format: 1\n{body}")).unwrap(), ReadAs::default())
            .unwrap_err()
    };
    assert!(error("boards: gomoku\nline *").to_string().contains("connect 5"));
    assert!(error("line XXX*").to_string().contains("empty"));
    assert!(error(&"line *\n".repeat(1112)).to_string().contains("10,000"));
}

#[test]
fn a_download_fits_in_an_upload_and_has_the_same_patterns() {
    let explained = |n| format!("XX_......3 #{n:04}{}\n", "r".repeat(85));
    let long_name = "n".repeat(60);
    let term = vec![&*long_name; 9_000].join("|");
    let shared = format!("format: 1\n[a] {}\n{}", "r".repeat(500), "line *\n".repeat(1_000));
    for (file, keeps_words) in [
        ((0..10_000).map(explained).collect::<String>(), false),
        (format!("format: 1\nlet {long_name} = X*\nline {term}\n{}", padding(495_000)), true),
        (shared, true),
    ] {
        let read = |file: &str| import::read(file.as_bytes(), &Options::default()).unwrap();
        let rulebook = read(&file);
        let again = read(&download(&rulebook).unwrap());
        assert_eq!(again.rules().len(), rulebook.rules().len());
        for (rule, given) in again.rules().iter().zip(rulebook.rules()) {
            assert_eq!((&rule.pattern, &rule.name), (&given.pattern, &given.name));
            assert_eq!(rule.reason == given.reason, keeps_words);
            assert!(given.reason.starts_with(rule.reason.trim_end_matches('…')));
        }
        assert!(python(&rulebook, ReadAs::default()).unwrap().len() <= format::MAX_BYTES);
    }
}

/// Rules with different reasons that take about so many bytes.
fn padding(bytes: usize) -> String {
    (0..bytes / 100).map(|n| format!("[] {n:082}\nXX_ ... ... 3\n")).collect()
}

#[test]
fn patterns_that_cannot_fit_in_an_upload_are_refused() {
    let name = "名".repeat(64);
    let file = format!("format: 1\nlet {name} = X*\nline {}", vec![&*name; 6_000].join("|"));
    assert!(download(&format::strict(&file).unwrap()).unwrap_err().to_string().contains("1 MiB"));
}
