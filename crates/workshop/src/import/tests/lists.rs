use pattern::{ReadAs, Rulebook, Sign};
use proptest::prelude::*;

use super::{cases, texts};
use crate::import::{MAX_BYTES, Options, read};

/// What most of the files below hold.
const TWO: [&str; 2] = ["XX_ ... ... 3", "_.. O.. O.. 1"];

fn with(file: &str, options: &Options) -> Rulebook {
    read(file.as_bytes(), options).unwrap_or_else(|error| panic!("{file}\n{error}"))
}

fn plain(file: &str) -> Rulebook {
    with(file, &Options::default())
}

fn reasons(file: &str) -> Vec<String> {
    plain(file).rules().iter().map(|rule| rule.reason.to_string()).collect()
}

fn outcome(file: &str, options: &Options) -> Result<Vec<String>, String> {
    read(file.as_bytes(), options).as_ref().map(texts).map_err(ToString::to_string)
}

const NOTATIONS: &str = include_str!("../../../../../tests/fixtures/rulebooks/notations.txt");
const SURROUNDINGS: &str = include_str!("../../../../../tests/fixtures/rulebooks/surroundings.txt");
const SLIPS: &str = include_str!("../../../../../tests/fixtures/rulebooks/slips.txt");

fn misread(files: impl Iterator<Item = (&'static str, String)>) -> Vec<String> {
    let outcomes = files.map(|(title, file)| (title, outcome(&file, &Options::default())));
    let wrong = outcomes.filter(|(_, outcome)| !outcome.as_ref().is_ok_and(|texts| *texts == TWO));
    wrong.map(|(title, outcome)| format!("{title}: {outcome:?}")).collect()
}

#[test]
fn every_notation_gives_the_same_rules() {
    let wrong = misread(cases(NOTATIONS).map(|(title, file)| (title, file.to_owned())));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_notation_is_certain() {
    let doubts = |(title, file)| Some((title, plain(file).origin.doubts.pop()?));
    let doubted: Vec<_> = cases(NOTATIONS).filter_map(doubts).collect();
    assert!(doubted.is_empty(), "{doubted:#?}");
}

#[test]
fn the_rest_of_a_program_adds_and_hides_no_rule() {
    let lists = [
        "XX_ ... ... 3\n_.. O.. O.. 1",
        "p = [('XX_......', 3), ('_..O..O..', 1)]",
        "XX*\n...\n...\n\n*..\nO..\nO..",
    ];
    let wrong = misread(cases(SURROUNDINGS).flat_map(|(title, code)| {
        let files = lists.map(|list| [format!("{list}\n\n{code}"), format!("{code}\n\n{list}\n")]);
        // Prose under Python is a syntax error.
        let is_valid = move |file: &String| !(file.starts_with("p =") && title.contains("legends"));
        files.into_iter().flatten().filter(is_valid).map(move |file| (title, file))
    }));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each title is `line:column` and some words of the message.
#[test]
fn each_slip_is_one_error_at_its_place() {
    let wrong: Vec<_> = cases(SLIPS)
        .filter_map(|(title, file)| {
            let (place, words) = title.split_once(' ').unwrap();
            match read(file.as_bytes(), &Options::default()) {
                Ok(rulebook) => Some(format!("{title}: {:?}", texts(&rulebook))),
                Err(unreadable) => {
                    let error = &unreadable.errors[0];
                    let is_right = unreadable.count == 1
                        && format!("{}:{}", error.line, error.column) == place
                        && error.detail.contains(words);
                    (!is_right).then(|| format!("{title}: {unreadable}"))
                }
            }
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn options_name_other_characters() {
    let named = |[computer, opponent, blank, any]: [char; 4]| Options {
        computer: Some(computer.into()),
        opponent: Some(opponent.into()),
        blank: Some(blank.into()),
        any: Some(any.into()),
        ..Options::default()
    };
    let digits = named(['1', '2', '0', '3']);
    for (file, options) in [
        ("OO_......3\n_..X..X..1", Options { computer: Some('O'.into()), ..Options::default() }),
        ("00_......3\n_..X..X..1", Options { opponent: Some('x'.into()), ..Options::default() }),
        ("XX.?????? 3\n.??O??O?? 1", Options { blank: Some('.'.into()), ..Options::default() }),
        ("XX_****** 3\n_**O**O** 1", Options { any: Some('*'.into()), ..Options::default() }),
        ("XX_------ 3\n_--O--O-- 1", Options { any: Some('-'.into()), ..Options::default() }),
        (
            "XX_ ### ### 3 # win\n_## O## O## 1",
            Options { any: Some('#'.into()), ..Options::default() },
        ),
        ("X,X,_,,,,,,,3\n_,,,O,,,O,,,1", Options { any: Some(' '.into()), ..Options::default() }),
        ("['c','c','e','a','a','a','a','a','a',3]\nEAA HAA HAA 1", named(['C', 'H', 'E', 'A'])),
        ("●●□ ··· ··· 3\n□·· ○·· ○·· 1", named(['●', '○', '□', '·'])),
        (
            "p = [[1,1,0,3,3,3,3,3,3,3],\n[0,3,3,2,3,3,2,3,3,1]]\nw = [[0,1,2],[3,4,5],[0,3,6]]\nb = [0,0,0,0,0,0,0,0,0]",
            digits.clone(),
        ),
        ("[[3,1,1,0,3,3,3,3,3,3],[1,0,3,3,2,3,3,2,3,3]]", digits.clone()),
        ("110 333 333 3\n033 233 233 1", digits.clone()),
        ("110\n333\n333 3\n\n033\n233\n233 1", digits.clone()),
        ("1103333333\n0332332331", digits.clone()),
        ("{'110333333': 3, '033233233': 1}", digits.clone()),
        ("1,1,1,0,3,3,3,3,3,3,3\n2,0,3,3,2,3,3,2,3,3,1", digits.clone()),
        ("id,a,b,c,d,e,f,g,h,i,move\n1,1,1,0,3,3,3,3,3,3,3\n2,0,3,3,2,3,3,2,3,3,1", digits),
        ("[1,1,0,9,9,9,9,9,9,3]\n[0,9,9,2,9,9,2,9,9,1]", named(['1', '2', '0', '9'])),
    ] {
        assert_eq!(options.check(), Ok(()));
        assert_eq!(texts(&with(file, &options)), TWO, "{file}");
    }
}

#[test]
fn lookalikes_of_comments_and_headers_are_rules() {
    for (file, expected) in [
        (".../*XX/...\n.../.../*XX", ["... _XX ... 4", "... ... _XX 7"]),
        ("XO_______,5,best move\nOX_______,4,", ["XO_ ___ ___ 5", "OX_ ___ ___ 4"]),
        ("Best move list,,\nXX_......,3,\n_..O..O..,1,", TWO),
        ("X - me\n. - any\nO - you\n_ - free\nXX*\n...\n...\nLab, 2\n*..\nO..\nO..", TWO),
    ] {
        assert_eq!(texts(&plain(file)), expected);
    }
}

#[test]
fn empty_strings_are_cells_and_a_move_of_zero_beside_them_is_not() {
    for (file, expected) in [
        ("p = [['','X','X','.','.','.','.','.','.', 0]]", "_XX ... ... 1"),
        ("p = [[0, '','X','X','.','.','.','.','.','']]", "_XX ... .._ 1"),
        (",X,X,,.,.,.,.,.,0", "_XX _.. ... 1"),
        ("p = [([['','','X'], ['.','.','.'], ['.','.','.']], 0)]", "__X ... ... 1"),
    ] {
        assert_eq!(texts(&plain(file)), [expected], "{file}");
    }
}

#[test]
fn options_that_clash_are_named() {
    let check = |options: Options| options.check().unwrap_err().to_string();
    assert!(
        check(Options { blank: Some('o'.into()), ..Options::default() })
            .contains("`opponent` and `blank`")
    );
    assert!(["[", "a b", "\x1b"].iter().all(|sign| sign.parse::<Sign>().is_err()));
    assert!(check(Options { base: Some(2), ..Options::default() }).starts_with("`base`"));
}

#[test]
fn reports_the_notation_that_it_found() {
    let read_as = |file| plain(file).origin.read_as;
    assert_eq!(read_as("XX_ ... ... 3"), ReadAs::default());
    assert_eq!(
        read_as("'XX ??????' 2"),
        ReadAs { blank: ' '.into(), any: '?'.into(), base: 0, ..ReadAs::default() }
    );
    assert_eq!(read_as("X__ ... ... 2").base, 1, "both ways land on a blank");
    assert_eq!(read_as("XX. ... ... 2").base, 1, "neither way does");
    let forced = Options { base: Some(0), symmetric: true, ..Options::default() };
    assert_eq!(texts(&with("X__ ... ... 2", &forced)), ["X__ ... ... 3 symmetric"]);
}

#[test]
fn a_comment_on_or_above_a_rule_is_its_reason() {
    let (win, block) = ("Completes a line.", "Stops {opponent} from completing a line.");
    for (file, expected) in [
        ("# top\n# row\nXX_......3\n_..O..O..1", ["top row", block]),
        ("# title\n\nXX_......3 # mine\n_..O..O..1", ["mine", block]),
        (
            "# title\np = [\n  ['XX_......', 3],\n  # --- left ---\n  ['_..O..O..', 1]]",
            [win, "left"],
        ),
        ("[ # a\n'XX_',\n'...', # b\n'...', 3]\n/* c\n * d */\n{'_..O..O..', 1}", ["a b", "c d"]),
        ("# a\np.append(\n  ['XX_......', 3]\n)\n_..O..O..1", ["a", block]),
        ("'''Lab 2'''\nXX_......3\n# old\n# ..._XX... 4\n_..O..O..1", [win, block]),
        (
            "XX_......,3,don't wait (ever)\n_..O..O.. 1 O has 2 in a row",
            ["don't wait (ever)", "O has 2 in a row"],
        ),
        (
            "why,cells,move\n\"a, \"\"b\"\"\",XX_......,3\nsee #1 [x],_..O..O..,1",
            ["a, \"b\"", "see #1 [x]"],
        ),
        (
            r#"[{"p":"XX_......","move":3,"reason":"caf\u00e9\n\u001b"},("_..O..O..",1,"left")]"#,
            ["café \u{fffd}", "left"],
        ),
    ] {
        assert_eq!(reasons(file), expected, "{file}");
    }
    let long = reasons(&format!("XX_......3 # {}", "é".repeat(900)));
    assert_eq!(long, [format!("{}…", "é".repeat(499))]);
    let named = plain("{name: 'win', cells: 'XX_......', move: 3}\n\n_..O..O..1");
    let rules: Vec<_> = named.rules().iter().map(|rule| (&*rule.name, rule.line)).collect();
    assert_eq!(rules, [("win", 1), ("rule-2", 3)]);
}

#[test]
fn a_rule_in_a_comment_is_noted_and_not_played() {
    for (rest, lines) in [
        ("# ['_','.','.',\n#  'O','.','.',\n#  'O','.','.', 1],\n// _..O..O.. 1", &[2, 5][..]),
        ("# win['_..O..O..', 1], # block['_..O..O..', 1]", &[2]),
        ("\"\"\"Like\n_.. O.. O.. 1\n\"\"\"", &[3]),
        ("r'''_..O..O.. 1'''", &[2]),
        ("assert fits(board, ['_..O..O..', 1])", &[2]),
        ("# 1 2 3\n# 4 5 6\n# 7 8 9\n# ---------\n# X X _\n# O . .", &[]),
    ] {
        let rulebook = plain(&format!("XX_......3\n{rest}"));
        assert_eq!(
            (rulebook.rules().len(), &*rulebook.origin.rules_in_comments),
            (1, lines),
            "{rest}"
        );
    }
    let swallowed = outcome("# mine['XX_......', 3]", &Options::default());
    assert!(swallowed.unwrap_err().contains("--data-binary"));
}

#[test]
fn errors_are_counted_beyond_the_first_hundred() {
    let file = "XX_ ... ... 12\nXX_ ... .. 3\n".repeat(80);
    let unreadable = read(file.as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(unreadable.count, 160);
    assert!(unreadable.errors.iter().map(|error| error.line).eq(1..=100));
}

#[test]
fn ten_thousand_rules_are_the_most() {
    assert_eq!(plain(&"['XX_......',3],".repeat(10_000)).rules().len(), 10_000);
    let error = outcome(&"XX_......3\n".repeat(10_001), &Options::default()).unwrap_err();
    assert!(error.starts_with("Line 10001,") && error.contains("10,000"), "{error}");
}

/// Any of these would overflow the stack or run for minutes if reading were recursive or quadratic.
#[test]
fn a_wall_of_one_thing_is_refused() {
    for unit in ["[", "]", "(x)", "'\\", "/*", "`'\"", ",", "\n", "x\n", "-+-\n", "#\n", "a:", "1 "]
    {
        let file = unit.repeat(MAX_BYTES / 8 / unit.len());
        assert!(outcome(&file, &Options::default()).is_err(), "{unit}");
    }
}

#[test]
fn one_stray_or_missing_character_never_drops_a_rule() {
    for (before, rule, after) in [
        ("p = [", "['X','.','.','_','.','.','_','X','_', 7],", "\n['....',' ','....', 5]]"),
        ("", "['X','.','.',\n'_','.','.',\n'_','X','_', 7]", "\n\n... ._. ... 5"),
        ("", "('X..',  '_..', '_X_', 7)", "\n\n... ._. ... 5"),
        ("[", "[/X.. .. X /, 6],", "[/.... ..../, 4]]"),
        ("", "X.. _.. _X_ 7", "\n... ._. ... 5"),
        ("a,b,c,d,e,f,g,h,i,move\n", "X,.,.,_,.,.,_,X,_,7", "\n.,.,.,.,_,.,.,.,.,5"),
        ("", "X ? ?\n_ ? ?\n* X _", "\n\n? ? ?\n? * ?\n? ? ?"),
    ] {
        let slips = ["", "Z", "z", "'", "\"", ",", "[", "]", ":", "!"];
        for (at, slip) in (0..rule.len()).flat_map(|at| slips.map(|slip| (at, slip))) {
            for rest in [&rule[at..], &rule[at + 1..]] {
                let file = format!("{before}{}{slip}{rest}{after}", &rule[..at]);
                let rules = outcome(&file, &Options::default());
                assert!(rules.map_or(true, |rules| rules.len() == 2), "{file}");
            }
        }
    }
}

fn piece() -> impl Strategy<Value = String> {
    let signs = "[ ] ( ) { } ' \" ''' \"\"\" ` / /* */ # \\ , ; | \t : = * 0 9 12 … “ é ３ X _ . move c1 format:";
    prop_oneof![
        prop::sample::select(signs.split(' ').chain([" ", "\n", ""]).collect::<Vec<_>>())
            .prop_map(str::to_owned),
        any::<char>().prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(random::seeded(1, 4000))]

    #[test]
    fn a_mutated_file_is_read_or_has_errors_inside_it(
        file in prop::sample::select([NOTATIONS, SURROUNDINGS, SLIPS].into_iter().flat_map(cases).map(|(_, file)| file).collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, piece()), 1..6),
        blank in prop::option::weighted(0.3, prop::sample::select(&['0', '.', ' ', '#', '/', '…', '='][..])),
    ) {
        let mut chars: Vec<char> = file.chars().collect();
        for (at, removed, piece) in edits {
            let at = at.index(chars.len() + 1);
            chars.splice(at..chars.len().min(at + removed), piece.chars());
        }
        let file = String::from_iter(chars);
        match read(file.as_bytes(), &Options { blank: blank.map(Sign::from), ..Options::default() }) {
            Ok(rulebook) => prop_assert!(!rulebook.rules().is_empty()),
            Err(unreadable) => {
                let lines = file.split(['\n', '\r']).count() as u32;
                prop_assert!(unreadable.errors.iter().all(|error| (1..=lines).contains(&error.line)));
            }
        }
    }
}
