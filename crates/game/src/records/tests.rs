use board::{Position, WinRule};
use proptest::prelude::*;

use super::*;
use crate::{MoveTime, Name};

const FORMATS: [RecordFormat; 3] = [RecordFormat::Moves, RecordFormat::Piskvork, RecordFormat::Sgf];
const FOUL: &str = "f8a1g8a15h6o1h7o15h8";

fn read_as(
    text: &str,
    variant: Option<&str>,
    game: Option<usize>,
) -> Result<(GameRecord, RuleSource), InvalidRecord> {
    let variant = variant.map(|variant| variant.parse().unwrap());
    GameRecord::read(text.as_bytes(), ReadOptions { variant, game })
}

fn read(text: &str) -> GameRecord {
    read_as(text, None, None).unwrap_or_else(|error| panic!("{text:?}: {error}")).0
}

fn names(record: &GameRecord) -> [&str; 2] {
    record.details.names.each_ref().map(|name| name.as_ref().map_or("", Name::as_str))
}

fn won_by(winner: Mark) -> Option<Ending> {
    Some(Ending::AsRecorded { winner: Some(winner) })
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
        "Piskvorky 15x15; 0:0; 0\r8;8;0;\r9;7;0;\r10;6;0;\r1;1;0;\r",
        "1. h8 i9 3. j10 a15 *",
        "(;B[hh];W[ig];B[jf];W[aa])",
        "(;GM[1]SZ[15]RU[Chinese];B[hh];W[ig];B[jf];W[aa];B[tt];W[])",
        "(;GM[5]RU[Gomoku]B[hh]W[ig]B[jf]W[aa])",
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
        ("Piskvorky 9x9\n1,1\n-1\nPiskvorky 9x9\n", "Line 1, column 1: This holds 2 games"),
        ("Piskvorky 9x9\n1,1\n2,b,5\n3,3\n-1", "Line 3, column 1: move 2: \"2,b,5\" is not a move"),
        ("Piskvorky 9x9\n1,1\n-1\n1,Caro", "Line 4, column 3: The rule \"Caro\" is Caro"),
        ("1. h8 2. h9 3. h10 5. i9", "Line 1, column 20: The number 5 does not follow"),
        ("1. h8 h9 2. h10 3. i9", "Line 1, column 17: The number 3 does not follow"),
        ("h8 -- i9", "Line 1, column 4: move 2: \"--\" is not a move"),
        ("h8 1-0 i9", "Line 1, column 8: A second game"),
        ("renju: a1b1a2b2a3b3a4b4a5 0-1", "Line 1, column 27: The result is \"0-1\", but"),
        ("[GameType \"20\"]\n1. e4 e5", "Line 1, column 12: This is another of PlayOK's"),
        ("<database><games></games></database>", "Line 1, column 1: There is no game"),
        ("<game><move>h8 h9", "Line 1, column 18: The file stops"),
        ("<game><move>h8</info>", "Line 1, column 15: The XML is broken"),
        ("<game>\n<move>h8 h16</move></game>", "Line 2, column 10: move 2:"),
        ("h8\0", "Line 1, column 1: This is not text"),
        ("(;RU[Pente])", "Line 1, column 6: The rule \"Pente\" is not known"),
        ("(;RU[Ninuki-renju])", "Line 1, column 6: The rule"),
        ("(;GM[2]SZ[15])", "Line 1, column 3: GM[2] is another game"),
        ("(;AB[aa]AW[aa])", "Line 1, column 12: a15 is set up for both"),
        ("(;AB[aa:ea]AW[ab:eb])", "Line 1, column 12: In this set-up both sides"),
        ("(;AB[ap])", "Line 1, column 6: \"ap\" is not a point"),
        ("(;AB[aa];W[aa])", "Line 1, column 10: move 1: a15 is taken, by a stone"),
        ("(;AE[aa:oo][aa:oo][aa:oo][aa:oo][aa])", "Line 1, column 34: Far more stones"),
        ("(;SZ[19]GM[1];B[dd])", "Line 1, column 9: GM[1] is another game"),
        ("(;SZ[big])", "Line 1, column 6: \"big\" is not the size"),
        ("(;B[hh];AW[aa])", "Line 1, column 9: Stones can be set up only"),
        ("(;B[hh])\n(;B[aa])", "Line 1, column 1: This holds 2 games"),
        ("(;B[hh]);W[aa])", "Line 1, column 11: This comes after"),
        ("(;W[hh])", "Line 1, column 3: move 1: W[hh] is out of turn"),
        ("(;B[hh];W[];B[aa])", "Line 1, column 9: move 2: W[] is a pass"),
        ("(;B[h8])", "Line 1, column 3: move 1: B[h8] needs two letters"),
        ("(;B[ps])", "Line 1, column 3: move 1: \"B[ps]\" is off the 15×15 board"),
        ("(;B[hh];W[ii]", "Line 1, column 14: The SGF stops"),
        ("(;C[open\\];", "Line 1, column 3: This value has no closing"),
        ("(;C[a [b] c];B[hh])", "Line 1, column 11: \"c];B[hh])\" is not an SGF property"),
        (
            "(;RU[4];B[fh];W[aa];B[gh];W[ao];B[hf];W[oa];B[hg];W[oo];B[hh];W[bb])",
            "Line 1, column 57: move 9: h8 makes two open threes",
        ),
        ("(;RU[9];B[hh])", "Line 1, column 6: The rule \"9\" is Caro"),
    ] {
        let refusal = read_as(text, None, None).expect_err(text).to_string();
        assert!(refusal.starts_with(message), "{text}: {refusal}");
    }
}

#[test]
fn the_variant_is_the_callers_else_the_records_else_assumed() {
    use RuleSource::{Assumed, Query, Record};
    let six_in_a_row_and_on = "a1 a9 b1 b9 c1 c9 e1 e9 f1 o9 d1 o1";
    for (text, given, expected, source) in [
        ("Piskvorky 20x12, 0:0, 0", None, "20,12,5", Assumed),
        ("Piskvorky 3x3, 0:0, 0", None, "tictactoe", Assumed),
        ("Piskvorky 15x15\n8,8,0\n-1\n2,Renju", None, "renju", Record),
        ("Piskvorky 15x15\n8,8,0\n1,Standard1", None, "15,15,5,exact", Record),
        ("Piskvorky 20x20\n8,8,0\n-1\n1,Fastgame", None, "20,20,5", Record),
        ("Piskvorky 15x15\n8,8,0\n-1\n1,Spring cup", None, "gomoku", Assumed),
        ("Piskvorky 15x15\n8,8,0\n-1\n1,Caro", Some("gomoku"), "gomoku", Query),
        ("Piskvorky 9x9\n1,1,0\n-1\ntictactell rule: 4 in a row", None, "9,9,4", Record),
        ("(;SZ[9:7]RU[1])", None, "9,7,5,exact", Record),
        ("(;RU[2])", None, "gomoku", Record),
        ("(;RU[Standard Gomoku])", None, "15,15,5,exact", Record),
        ("(;RU[Renju, free style])", None, "gomoku", Record),
        ("(;RU[无禁手])", None, "gomoku", Record),
        ("(;RU[Japanese])", None, "gomoku", Assumed),
        ("(;RU[Renju])", Some("gomoku"), "gomoku", Query),
        ("(;RU[Pente])", Some("gomoku"), "gomoku", Query),
        ("(;GM[1]SZ[19]RU[Freestyle])", None, "19,19,5", Record),
        ("(;GM[1]SZ[19])", Some("19,19,5"), "19,19,5", Query),
        ("(;QPR[hh,hg,jf];QSLW[ig];B[gg])", None, "renju", Assumed),
        ("(;B[tt])", Some("20,20,6"), "20,20,6", Query),
        ("1 5 b3", Some("tictactoe"), "tictactoe", Query),
        ("renju: h8", None, "renju", Record),
        ("renju: h8", Some("gomoku"), "gomoku", Query),
        (six_in_a_row_and_on, None, "15,15,5,exact", Assumed),
    ] {
        let read = read_as(text, given, None).map(|(record, source)| (record.variant, source));
        assert_eq!(read, Ok((expected.parse().unwrap(), source)), "{text}");
    }
    for name in ["Renju", "RIF", "Soosyrv-8", "Taraguchi-10", "連珠", "有禁手", "Swap-5 free", "4"]
    {
        assert_eq!(read(&format!("(;RU[{name}])")).variant, Variant::RENJU, "{name}");
    }
    assert!(read_as(six_in_a_row_and_on, Some("gomoku"), None).is_err());
    let other_size = read_as("(;SZ[19])", Some("gomoku"), None).unwrap_err();
    assert!(other_size.problem.starts_with("This game is on a 19×19 board"), "{other_size}");
}

#[test]
fn a_result_ends_the_game_unless_the_board_has() {
    for (text, ending) in [
        ("(;RE[W+Resign];B[hh])", Some(Ending::Resigned { by: Mark::X })),
        ("(;RE[B+T];B[hh])", Some(Ending::Timeout { loser: Mark::O })),
        ("(;RE[0];B[hh])", Some(Ending::DrawAgreed)),
        ("(;RE[B+1];B[hh])", won_by(Mark::X)),
        ("(;RE[0:1];B[hh])", won_by(Mark::O)),
        ("(;RE[Void];B[hh])", None),
        ("1. h8 i9 2. j10 1–0", won_by(Mark::X)),
        ("h8 ½-½", Some(Ending::AsRecorded { winner: None })),
        ("a1b1a2b2a3b3a4b4a5 1-0", None),
    ] {
        assert_eq!(read(text).ending, ending, "{text}");
    }
}

#[test]
fn gomocups_number_counts_from_the_engine_that_moved_after_the_opening() {
    let game = |times: [u32; 4], number| {
        let moves: String = (1..).zip(times).map(|(x, ms)| format!("{x},1,{ms}\r\n")).collect();
        read(&format!("Piskvorky 15x15, 11:11, 0\r\n{moves}A.zip\r\nB.zip\r\n-1\r\n{number},Renju"))
    };
    let crash = game([0, 0, 0, 70], 1);
    assert_eq!((crash.ending, names(&crash)), (won_by(Mark::O), ["A.zip", "B.zip"]));
    assert_eq!(crash.details.times[3].taken_ms, Some(70));
    assert_eq!(game([0, 0, 70, 70], 2).ending, won_by(Mark::O));
    assert_eq!(game([0, 0, 70, 70], 0).ending, Some(Ending::AsRecorded { winner: None }));
    // The side to move would have won, so the opening was misjudged.
    assert_eq!(game([0, 0, 0, 70], 2).ending, None);
}

#[test]
fn an_engine_forfeits_by_an_impossible_last_move() {
    for last in ["8,8,5", "0,0,5"] {
        let moves = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,40\n{last}\n-1\n");
        let record = read(&format!("{moves}1,Renju"));
        assert_eq!((record.moves.len(), record.ending), (2, won_by(Mark::O)));
        assert!(read_as(&moves, None, None).is_err());
    }
}

#[test]
fn a_last_move_that_is_forbidden_loses_in_every_form() {
    let record = read(&format!("renju: {FOUL}"));
    assert_eq!((record.ending, record.moves.len()), (Some(Ending::Foul), 8));
    assert_eq!(record.details.foul, Some(Variant::RENJU.centre()));
    for format in FORMATS {
        assert_eq!(read(&record.write(format).unwrap()), record, "{format:?}");
    }
}

#[test]
fn sgf_is_decoded_by_its_own_charset_unless_it_was_pasted() {
    let text = "(;CA[Shift_JIS]RU[連珠]PB[表]PW[能];B[hh])";
    // The second byte of each name is a backslash.
    for bytes in [&encoding_rs::SHIFT_JIS.encode(text).0, text.as_bytes()] {
        let (record, _) = GameRecord::read(bytes, ReadOptions::default()).unwrap();
        assert_eq!((record.variant, names(&record)), (Variant::RENJU, ["表", "能"]));
    }
}

#[test]
fn stones_are_set_up_before_the_first_move() {
    let record = read("(;AB[aa:ba][cc]AW[oo];AE[ba]PL[B];W[hh]WL[59.5];B[ii])");
    let setup = record.start();
    let stones = Mark::BOTH.map(|mark| numbers(&Vec::from_iter(setup.stones(mark))));
    assert_eq!((stones, setup.turn()), ([vec![1, 33], vec![225]], Mark::O));
    assert_eq!(record.details.times, [MoveTime { taken_ms: None, left_ms: Some(59_500) }]);
    assert_eq!(read("(;PL[W];W[hh])").start().turn(), Mark::O);
}

const PLAYOK: &str = r#"[Event "?"]
[Site "PlayOK"]
[Date "2026.06.22"]
[Black "first"]
[White "second"]
[Result "1-0"]
[TimeControl "300"]
[GameType "61,15"]

"#;

#[test]
fn playoks_names_and_score_follow_the_seats_through_a_swap() {
    let stayed = read(&format!("{PLAYOK}1. h8 i9 2. j10 white 3. -- a15 1-0"));
    let swapped = read(&format!("{PLAYOK}1. h8 i9 2. j10 black 3. a15 1-0"));
    assert_eq!((names(&stayed), stayed.ending), (["first", "second"], won_by(Mark::X)));
    assert_eq!((names(&swapped), swapped.ending), (["second", "first"], won_by(Mark::O)));
    for GameRecord { variant, moves, details, .. } in [stayed, swapped] {
        assert_eq!((variant.rule(), numbers(&moves)), (WinRule::Exact, vec![113, 99, 85, 1]));
        assert_eq!(
            (details.date.as_deref(), details.time_limit_ms),
            (Some("2026-06-22"), Some(300_000))
        );
    }
}

const RENJUNET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up for this test. -->
<database version="1.0">
<rules><rule id="1" name="Classic" category="1"><info>(;B[aa])</info></rule>
<rule id="11" name="Gomoku - Swap 2" category="2"/></rules>
<players><player id="1" name="First" surname="O&apos;Player"/><player id="11" name="Second"/></players>
<tournaments><tournament id="1" year="2024" start="2024-05-04"/></tournaments>
<games>
<game id="7" tournament="1" rule="1" black="1" white="11" bresult="0"><move>h8 i9</move><info>a1</info></game>
<game id="9" rule="11" black="11" white="1" bresult="0.5"><move></move></game>
</games>
</database>"#;

#[test]
fn renjunets_tables_give_the_rule_the_names_and_the_date() {
    let [(first, source), (second, _)] =
        [1, 2].map(|game| read_as(RENJUNET, None, Some(game)).unwrap());
    assert_eq!(
        (first.variant, source, first.ending),
        (Variant::RENJU, RuleSource::Record, won_by(Mark::O))
    );
    assert_eq!(
        (names(&first), numbers(&first.moves)),
        (["First O'Player", "Second"], vec![113, 99])
    );
    assert_eq!(first.details.date.as_deref(), Some("2024-05-04"));
    assert_eq!(
        (second.variant.rule(), second.ending),
        (WinRule::Exact, Some(Ending::AsRecorded { winner: None }))
    );
    let alone = read_as("<game><move>h8</move></game>", None, None).unwrap();
    assert_eq!((alone.0.variant, alone.1), (Variant::RENJU, RuleSource::Assumed));
}

#[test]
fn one_of_several_games_is_picked_by_its_number() {
    for file in [
        "(;B[aa])\n(;B[hh])".to_owned(),
        "Piskvorky 15x15\n1,1\nPiskvorky 15x15\n8,8".to_owned(),
        format!("{PLAYOK}1. a15 1-0\n\n{PLAYOK}1. h8 1-0"),
        "<games><game><move>a15</move></game><game><move>h8</move></game></games>".to_owned(),
    ] {
        let game = |number| read_as(&file, None, number).map(|(record, _)| numbers(&record.moves));
        assert_eq!((game(Some(1)), game(Some(2))), (Ok(vec![1]), Ok(vec![113])), "{file}");
        for number in [None, Some(0), Some(3)] {
            assert!(game(number).unwrap_err().problem.contains("holds 2 games"), "{file}");
        }
    }
}

#[test]
fn only_a_database_may_be_large() {
    let padding = " ".repeat(1 << 20);
    assert!(read_as(&format!("h8{padding}"), None, None).unwrap_err().problem.contains("1 MiB"));
    assert_eq!(
        read(&format!("<games>{padding}<game><move>h8</move></game></games>")).moves.len(),
        1
    );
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
    let record = GameRecord {
        ending: Some(Ending::Resigned { by: Mark::O }),
        ..GameRecord::new(variant, cells("1 2 5"))
    };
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
fn deep_variations_and_wide_nodes_are_read_in_one_pass() {
    let depth = 200_000;
    let sgf = format!("(;B[hh]{}{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(numbers(&read(&sgf).moves), [113]);
    assert!(read_as(&"(;".repeat(depth), None, None).is_err());
    assert!(read(&format!("(;{})", "B[]".repeat(depth))).moves.is_empty());
    assert!(read_as(&"<game>".repeat(depth), None, None).is_err());
}

fn any_ending() -> impl Strategy<Value = Option<Ending>> {
    let by_mark = |mark| {
        [
            Ending::Resigned { by: mark },
            Ending::Timeout { loser: mark },
            Ending::AsRecorded { winner: Some(mark) },
        ]
    };
    let draws = [Ending::DrawAgreed, Ending::AsRecorded { winner: None }];
    let endings = Mark::BOTH.into_iter().flat_map(by_mark).chain(draws);
    prop::option::of(prop::sample::select(Vec::from_iter(endings)))
}

prop_compose! {
    /// With all that a Piskvork file can hold.
    fn any_game()(
        (width, height, connect) in (3..=26_usize, 3..=26_usize, 3..=7_usize),
        rule in prop::sample::select(vec![WinRule::Freestyle, WinRule::Exact, WinRule::Renju]),
        wishes in prop::collection::vec((0..676_usize, 1..9_000_000_u32), 0..150),
        names in prop::array::uniform2(r#"([a-c\]\[\\();,"é1 -]|Piskvorky|homo-1|tictactell ){0,6}"#),
        date in prop::option::of("20[0-9]{2}(-0[1-9])?"),
        ending in any_ending(),
    ) -> GameRecord {
        let freestyle = Variant::new(width, height, connect.min(width.max(height)), WinRule::Freestyle).unwrap();
        let variant = freestyle.with_rule(rule).unwrap_or(freestyle);
        let mut position = Position::start(variant);
        let (moves, times) = wishes
            .into_iter()
            .map(|(wish, ms)| (Cell::from_index(wish % variant.area()), MoveTime { taken_ms: Some(ms), left_ms: None }))
            .filter(|&(cell, _)| position.play(cell).is_ok())
            .unzip();
        let details = Details { names: names.map(|name| Name::shortened(&name)), date, times, ..Details::default() };
        GameRecord { variant, setup: None, moves, ending: position.turn().and(ending), details }
    }
}

proptest! {
    #![proptest_config(random::seeded(11, 256))]

    #[test]
    fn what_is_written_is_read_back(record in any_game()) {
        prop_assert_eq!(&read(&record.write(RecordFormat::Piskvork).unwrap()), &record);
        prop_assert_eq!(&read(&record.write(RecordFormat::Sgf).unwrap()), &record);
        let again = read(&record.write(RecordFormat::Moves).unwrap());
        let winner = |ending| crate::GameStatus::Ended(ending).winner();
        prop_assert_eq!(again.ending.map(winner), record.ending.map(winner));
        prop_assert_eq!((again.variant, again.moves), (record.variant, record.moves));
    }

    #[test]
    fn sgf_holds_a_setup_and_a_clock(mut record in any_game(), split: prop::sample::Index, limit: u32) {
        let placed: Vec<_> = record.moves.drain(..split.index(record.moves.len().max(1))).collect();
        let [x, o] = [0, 1].map(|side| Vec::from_iter(placed.iter().copied().skip(side).step_by(2)));
        record.setup = Setup::new(record.variant, [&x, &o], None).unwrap().unless_empty();
        record.details.times = vec![MoveTime { taken_ms: None, left_ms: Some(limit) }; record.moves.len()];
        record.details.time_limit_ms = Some(limit);
        prop_assert_eq!(read(&record.write(RecordFormat::Sgf).unwrap()), record);
    }

    #[test]
    fn a_damaged_record_is_refused_at_a_real_place_or_can_be_played(
        record in any_game(),
        form in 0..5_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), r#"[()\[\];:,.\\\nxé×0-9BW<>/"&-]?"#), 1..4),
    ) {
        let written = match form {
            3 => format!("{PLAYOK}1. h8 i9 2. j10 white 3. -- a15 1-0"),
            4 => RENJUNET.to_owned(),
            _ => record.write(FORMATS[form]).unwrap(),
        };
        let mut pieces: Vec<String> = written.chars().map(String::from).collect();
        for (place, piece) in damage {
            *place.get_mut(&mut pieces) = piece;
        }
        let text = pieces.concat();
        match read_as(&text, None, Some(1)) {
            Ok((record, _)) => prop_assert!(record.start().position().after(&record.moves).is_ok()),
            Err(InvalidRecord { line, column, .. }) => {
                let line = text.split('\n').nth(line - 1).unwrap();
                prop_assert!(column <= line.chars().count() + 1);
            }
        }
    }
}
