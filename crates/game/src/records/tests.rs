use board::{Position, WinRule};
use proptest::prelude::*;

use super::*;

fn read(text: &str) -> GameRecord {
    GameRecord::read(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn numbers(moves: &[Cell]) -> Vec<u16> {
    moves.iter().map(|cell| cell.number()).collect()
}

#[test]
fn one_game_is_read_however_it_is_written() {
    for text in [
        "h8i9j10a15",
        " H8 I9\tJ10\u{a0}A15\n",
        "h8,i9, j10_a15.",
        "h8-i9-j10-a15",
        "1. h8 i9\n2. j10 a15",
        "1.h8 2.i9 3.j10 4.a15",
        "1) h8 1... i9 2: j10 2… a15",
        r#"["h8", "i9", "j10", "a15"]"#,
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,31\n10,6,2044\n1,1,7\n2,Freestyle15_2\n5,5,5\n",
        "\npiskvorky 15X15\n\n8, 8\n 9,7,\n\n10,6,-1\n1,1\n-1\n",
        "(;B[hh];W[ig];B[jf];W[aa])",
        "Saved game (final):\n( ;GaMe[4] SiZe[15:15]B[hh] ;W [ig] ;b[JF] ;W[aa]AB[]) thanks",
        r"(;RU[Japanese]C[(;B[cc\]) \\]SZ[];B[hh](;W[ig](;B[jf];W[aa])(;AB[bb]))(;W[zz](;B[])))",
    ] {
        let record = read(text);
        assert_eq!(record.variant, Variant::GOMOKU, "{text}");
        assert_eq!(numbers(&record.moves), [113, 99, 85, 1], "{text}");
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    for (text, message) in [
        (" \n", "Line 1, column 1: There is no game"),
        ("1. ,", "Line 1, column 1: There are no moves"),
        ("hello", "Line 1, column 1: move 1: \"hello\" is not a square"),
        ("h8\né i9", "Line 2, column 1: move 2: \"é\" is not a square"),
        (
            "h8 i9p1",
            "Line 1, column 6: move 3: \"p1\" is not a square from a1 to o15. For a larger",
        ),
        ("8,9\n9,7", "Line 1, column 1: move 1: \"8\" is not a square from a1 to o15. Numbers"),
        ("h8i9h8", "Line 1, column 5: move 3: h8 is taken, by move 1."),
        ("a1b1a2b2a3b3a4b4a5b5", "Line 1, column 19: move 10: b5 comes after the end"),
        ("1. h8 i9 2. j9 j8\n1. a1", "Line 2, column 1: A second game"),
        ("Piskvorky\n1,1", "Line 1, column 1: A Piskvork file begins with its size"),
        ("Piskvorky 30x30", "Line 1, column 10: Here the width is 30"),
        ("Piskvorky 15x15, 1:1, 08,8,09,7,0", "Line 1, column 26: The file's line breaks"),
        ("Piskvorky 9x9\n1,1\n0,3,5", "Line 3, column 1: move 2: \"0,3,5\" is off the 9×9 board"),
        ("Piskvorky 9x9\n1,99999999999999999999999", "Line 2, column 1: move 1:"),
        ("Piskvorky 9x9\n1,1\n-1\nPiskvorky 9x9\n", "Line 4, column 1: A second game"),
        ("(;SZ[19]GM[1];B[dd])", "Line 1, column 9: GM[1] is another game"),
        ("(;SZ[big])", "Line 1, column 6: \"big\" is not the size"),
        ("(;B[hh];AW[aa])", "Line 1, column 9: Stones can be set up only"),
        ("(;B[hh])\n(;B[aa])", "Line 2, column 1: A second game"),
        ("(;B[hh]);W[aa])", "Line 1, column 11: This comes after"),
        ("(;W[hh])", "Line 1, column 3: move 1: W[hh] is out of turn"),
        ("(;B[hh];W[])", "Line 1, column 9: move 2: W[] is a pass"),
        ("(;B[h8])", "Line 1, column 3: move 1: B[h8] needs two letters"),
        ("(;B[tt])", "Line 1, column 3: move 1: \"B[tt]\" is off the 15×15 board"),
        ("(;B[hh];W[ii]", "Line 1, column 14: The SGF stops"),
        ("(;C[open\\];", "Line 1, column 3: This value has no closing"),
        ("(;C[a [b] c];B[hh])", "Line 1, column 11: \"c];B[hh])\" is not an SGF property"),
        (
            "(;RU[4];B[fh];W[aa];B[gh];W[ao];B[hf];W[oa];B[hg];W[oo];B[hh])",
            "Line 1, column 57: move 9: h8 makes two open threes",
        ),
        ("(;RU[9];B[hh])", "Line 1, column 6: The rule \"9\" is Caro"),
    ] {
        let refusal = GameRecord::read(text, None).expect_err(text).to_string();
        assert!(refusal.starts_with(message), "{text}: {refusal}");
    }
}

#[test]
fn the_variant_is_the_callers_else_the_records() {
    let six_in_a_row_and_on = "a1 a9 b1 b9 c1 c9 e1 e9 f1 o9 d1 o1";
    for (text, given, expected) in [
        ("Piskvorky 20x12, 0:0, 0", None, "20,12,5"),
        ("Piskvorky 3x3, 0:0, 0", None, "tictactoe"),
        ("(;SZ[9:7]RU[1])", None, "9,7,5,exact"),
        ("(;RU[2])", None, "gomoku"),
        ("(;RU[Standard Gomoku])", None, "15,15,5,exact"),
        ("(;RU[Renju, free style])", None, "gomoku"),
        ("(;RU[Renju])", None, "renju"),
        ("(;RU[Renju])", Some("gomoku"), "gomoku"),
        ("(;B[tt])", Some("20,20,6"), "20,20,6"),
        ("1 5 b3", Some("tictactoe"), "tictactoe"),
        (six_in_a_row_and_on, None, "15,15,5,exact"),
    ] {
        let record = GameRecord::read(text, given.map(|given| given.parse().unwrap()));
        assert_eq!(record.map(|record| record.variant), Ok(expected.parse().unwrap()), "{text}");
    }
    assert!(GameRecord::read(six_in_a_row_and_on, Some(Variant::GOMOKU)).is_err());
    let other_size = GameRecord::read("(;SZ[19])", Some(Variant::GOMOKU)).unwrap_err();
    assert!(other_size.problem.starts_with("This game is on a 19×19 board"), "{other_size}");
}

#[test]
fn a_list_of_moves_may_mix_numbers_and_squares() {
    let parse = |text| parse_moves(text, Variant::TICTACTOE).map(|moves| numbers(&moves));
    assert_eq!(parse("[1, b2 9]"), Ok(vec![1, 5, 9]));
    assert_eq!(parse("1. 5 1 2. a1c1"), Ok(vec![5, 1, 7, 9]));
    assert_eq!(parse(""), Ok(vec![]));
    for text in ["5 1.5", "5 -1", "5,0", "5,d1", "5 b2.5"] {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[test]
fn annotations_become_comments_and_variations() {
    let variant = Variant::TICTACTOE;
    let cells = |text| parse_moves(text, variant).unwrap();
    let record = GameRecord { resigned: Some(Mark::O), ..GameRecord::new(variant, cells("1 2 5")) };
    let sgf = record.write_annotated(&[
        Annotation::default(),
        Annotation { comment: Some(r"[?] \".into()), variation: cells("5 9") },
        Annotation { comment: None, variation: cells("7") },
    ]);
    let body = r"RE[B+R];B[aa](;W[ba]C[[?\] \\](;B[bb])(;B[ac]))(;W[bb];B[cc]))";
    assert!(sgf.replace('\n', "").ends_with(body), "{sgf}");
    assert_eq!(read(&sgf), record);
}

#[test]
fn deep_variations_need_no_stack() {
    let depth = 200_000;
    let sgf = format!("(;B[hh]{}{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(numbers(&read(&sgf).moves), [113]);
    assert!(GameRecord::read(&"(;".repeat(depth), None).is_err());
}

prop_compose! {
    fn any_game()(
        (width, height, connect) in (3..=26_usize, 3..=26_usize, 3..=7_usize),
        exact: bool,
        wishes in prop::collection::vec(0..676_usize, 1..150),
    ) -> GameRecord {
        let variant = Variant::new(width, height, connect.min(width.max(height)), WinRule::exact_if(exact)).unwrap();
        let mut position = Position::start(variant);
        let cells = wishes.into_iter().map(|wish| Cell::from_index(wish % variant.area()));
        GameRecord::new(variant, cells.filter(|&cell| position.play(cell).is_ok()).collect())
    }
}

proptest! {
    #![proptest_config(random::seeded(11, 256))]

    #[test]
    fn what_is_written_is_read_back(record in any_game(), name in r"[a-z\]\[\\();é]{1,12}") {
        let moves = record.write(RecordFormat::Moves).unwrap();
        prop_assert_eq!(&GameRecord::read(&moves, Some(record.variant)).unwrap(), &record);
        prop_assert_eq!(&read(&record.write(RecordFormat::Piskvork).unwrap()), &record);
        let named = GameRecord { names: [None, Some(name)], ..record };
        prop_assert_eq!(read(&named.write(RecordFormat::Sgf).unwrap()), named);
    }

    #[test]
    fn a_damaged_record_is_refused_at_a_real_place_or_can_be_played(
        record in any_game(),
        format in prop::sample::select(vec![RecordFormat::Moves, RecordFormat::Piskvork, RecordFormat::Sgf]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), r"[()\[\];:,.\\\nxé×0-9BW]?"), 1..4),
    ) {
        let written = record.write(format).unwrap();
        let mut pieces: Vec<String> = written.chars().map(String::from).collect();
        for (place, piece) in damage {
            *place.get_mut(&mut pieces) = piece;
        }
        let text = pieces.concat();
        match GameRecord::read(&text, None) {
            Ok(GameRecord { variant, moves, .. }) => {
                let mut position = Position::start(variant);
                prop_assert!(moves.into_iter().all(|cell| position.play(cell).is_ok()));
            }
            Err(InvalidRecord { line, column, .. }) => {
                let line = text.split('\n').nth(line - 1).unwrap();
                prop_assert!(column <= line.chars().count() + 1);
            }
        }
    }
}
