//! `tictactell brain`, driven as a tournament manager would drive it.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

fn brain() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactell"));
    command
        .args(["brain", "--seed", "7"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Everything printed for a script, in which `;` also ends a line.
fn transcript(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut brain = brain();
    let lines = script.as_ref().iter().map(|&byte| if byte == b';' { b'\n' } else { byte });
    let input: Vec<u8> = b"INFO timeout_turn 0\n".iter().copied().chain(lines).collect();
    brain.stdin.take().unwrap().write_all(&input).unwrap();
    let output = brain.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// The first word of each answer.
fn answers(script: impl AsRef<[u8]>) -> String {
    let lines = transcript(script);
    let words = lines.iter().filter_map(|line| line.split(' ').next());
    words.filter(|&word| word != "MESSAGE").collect::<Vec<_>>().join(" ")
}

#[test]
fn reads_either_case_crlf_blank_lines_and_a_byte_order_mark() {
    let script = "\u{feff}start 15\r\n\r\n  Info unheard_of 1\r\nbegin\r\nRECTSTART 21, 9\r\nBEGIN";
    assert_eq!(answers(script), "OK 7,7 OK 10,4");
}

#[test]
fn names_itself_and_stops_at_end() {
    let about = format!(r#"name="tictactell", version="{}""#, env!("CARGO_PKG_VERSION"));
    assert_eq!(transcript("ABOUT;END;ABOUT"), [about]);
}

#[test]
fn a_board_may_be_uneven_and_the_pattern_is_named() {
    let said = transcript("START 15;BOARD;4,0,1;0,0,1;2,0,1;1,0,1;DONE");
    assert!(said[1].starts_with("MESSAGE five (search:") && said[1].ends_with("forced win 3,0)"));
    assert_eq!(said[2], "3,0");
    assert_eq!(answers("START 15;BOARD;0,0,2;1,1,2;2,2,2;3,3,2;DONE"), "OK 4,4");
}

#[test]
fn six_in_a_row_does_not_win_under_rule_1() {
    let board = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;1,9,2;2,9,2;3,9,2;DONE";
    assert_eq!(answers(format!("START 15;{board};INFO rule 1;{board}")), "OK 3,0 4,9");
}

#[test]
fn a_rule_that_it_does_not_play_is_refused_at_the_next_move() {
    for rule in ["2", "8", "9", "16", "renju"] {
        let script =
            format!("INFO rule {rule};START 15;BEGIN;TURN 1,1;BOARD;DONE;INFO rule 0;BEGIN");
        assert_eq!(answers(script), "OK ERROR ERROR ERROR 7,7", "{rule}");
    }
}

#[test]
fn renju_binds_the_side_that_began() {
    // 7,7 would make two open threes for whoever has these stones.
    let threes =
        |owner| ["5,7", "6,7", "7,8", "7,9"].map(|stone| format!("{stone},{owner};")).concat();
    let corners =
        |owner| ["0,0", "0,14", "14,0", "14,14"].map(|stone| format!("{stone},{owner};")).concat();
    let reply = |extra| {
        answers(format!("START 15;INFO rule 4;BOARD;{}{}{extra}DONE", threes(1), corners(2)))
    };
    assert_ne!(reply(""), "OK 7,7");
    assert_eq!(reply("0,7,2;"), "OK 7,7");
}

#[test]
fn swap2_is_opened_and_answered() {
    assert_eq!(transcript("START 15;SWAP2BOARD;DONE")[1].split(' ').count(), 3);
    assert_eq!(answers("START 15;SWAP2BOARD;7,7;0,0;7,6;DONE;TURN 7,7"), "OK SWAP ERROR");
    assert!(answers("START 15;SWAP2BOARD;0,0;7,7;14,14;7,6;0,14;DONE").contains(','));
    assert_eq!(answers("START 15;SWAP2BOARD;7,7;DONE"), "OK ERROR");
}

#[test]
fn positions_and_depth_limit_a_search_and_end_stops_one() {
    let said =
        |limit| transcript(format!("START 15 15;INFO timeout_turn 86400000;{limit};TURN 7,0;END"));
    assert!(said("INFO max_depth 2")[1].contains("depth 2,"));
    assert!(said("INFO max_node 160")[1].contains(", 16"));
    assert_eq!(said("INFO time_left 2147483647;INFO thread_num 2").len(), 3);
}

#[test]
fn yixin_boards_rule_2_is_renju_and_it_is_told_the_forbidden_points() {
    let stones = |x, o| format!("5,7,{x};6,7,{x};7,5,{x};7,6,{x};0,0,{o};0,14,{o};14,0,{o}");
    let start = "info show_detail 1;yxshowinfo;START 15 15;INFO rule 2;yxhashclear";
    let said = transcript(format!("{start};yxboard;{};14,14,2;done;yxshowforbid", stones(1, 2)));
    assert!(said[0].starts_with("MESSAGE INFO MAX_THREAD_NUM "));
    assert_eq!(said[2..], ["OK", "FORBID 0707."]);

    // It also asks after the brain's own move as O, here a block that is forced.
    let four = "10,12,2;11,12,2;12,12,2;13,12,2;9,12,1;14,2,1;2,2,1;2,12,1";
    let said = transcript(format!("{start};board;{};{four};done;yxshowforbid", stones(2, 1)));
    assert_eq!(said[4..], ["14,12", "FORBID 0707."]);
    assert_eq!(answers("yxshowinfo;START 21 9;BEGIN;yxshowforbid"), "OK 4,10 FORBID");
}

#[test]
fn yixin_board_gets_each_step_of_swap2() {
    let step = |script: &str| transcript(format!("START 15 15;{script}")).split_off(1);
    let opening = step("yxswap2step1");
    assert!((1..=3).all(|n| opening[n - 1].starts_with(&format!("MESSAGE SWAP2 MOVE{n} "))));
    assert_eq!(step("yxboard;7,7,2;0,0,1;8,8,2;done;yxswap2step2"), ["MESSAGE SWAP2 SWAP1 YES"]);
    let for_o = "yxboard;0,0,2;7,7,1;0,14,2;8,8,1;14,0,2;done";
    assert_eq!(step(&format!("{for_o};yxswap2step3")), ["MESSAGE SWAP2 SWAP2 NO"]);
    assert!(step(&format!("{for_o};yxswap2step2"))[0].starts_with("ERROR"));
}

#[test]
fn yxstop_ends_one_search_and_not_the_next() {
    let endless = "INFO timeout_turn 100000000;START 15;TURN 7,7;yxstop";
    let said = transcript(format!("{endless};INFO max_node 5000;START 15;TURN 3,3"));
    let positions = |message: &str| {
        message.split(", ").nth(1).unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    assert!(said.len() == 6 && positions(&said[4]) >= 5000, "{said:?}");
}

#[test]
fn a_seed_repeats_a_game() {
    let game = || transcript("START 15;SWAP2BOARD;DONE;START 15;SWAP2BOARD;DONE");
    let said = game();
    assert_eq!((&said[1], &said), (&said[3], &game()));
}

#[test]
fn a_copy_is_the_brain_by_its_name() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for name in ["pbrain-tictactell.exe", "Engine"] {
        let copy = folder.path().join(name);
        std::fs::hard_link(env!("CARGO_BIN_EXE_tictactell"), &copy).unwrap();
        let mut brain =
            Command::new(copy).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(brain.stdin.take().unwrap(), "START 15").unwrap();
        assert_eq!(brain.wait_with_output().unwrap().stdout, b"OK\n");
    }
}

#[test]
fn takeback_and_restart_free_the_cells() {
    let script = "START 15;BEGIN;TAKEBACK 7,7;TAKEBACK 7,7;BEGIN;TURN 7,7;RESTART;BEGIN";
    assert_eq!(answers(script), "OK 7,7 OK ERROR 7,7 ERROR OK 7,7");
}

#[test]
fn a_refused_command_has_one_answer_and_changes_nothing() {
    assert_eq!(answers("BEGIN;TURN 1,1;RESTART;BOARD;1,1,1;DONE"), "ERROR ERROR ERROR ERROR");
    for command in [
        "START 4",
        "START 27",
        "START",
        "RECTSTART 20",
        "RECTSTART 20,2",
        "TURN 15,0",
        "TURN -1,3",
        "TURN 99999999999999999999,1",
        "TAKEBACK h8",
        "BOARD;7,7,1;1,1,3;2,2,2;DONE",
        "BOARD;7,7,1;7,7,2;DONE",
        "BOARD;7,7,1;what;DONE",
    ] {
        assert_eq!(answers(format!("START 15;{command};BEGIN")), "OK ERROR 7,7", "{command}");
    }
}

#[test]
fn a_finished_game_has_no_move() {
    assert_eq!(answers("START 9;BOARD;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;DONE"), "OK ERROR");
}

#[test]
fn noise_is_unknown_and_is_not_echoed_raw() {
    let long = format!("START 15{}0;ABOUT", " ".repeat(10_000));
    assert_eq!(answers(long), r#"ERROR name="tictactell","#);
    let said = transcript(b"\xff\x1b[2J");
    assert_eq!(said, ["UNKNOWN command \"\u{fffd}\u{fffd}[2j\""]);
}

#[test]
fn threats_can_take_the_seat() {
    let said = transcript(
        "INFO opponent threats;START 15;BOARD;0,7,2;1,7,2;2,7,2;3,7,2;0,0,1;14,0,1;0,14,1;DONE",
    );
    assert_eq!(said[1..], ["MESSAGE block-five (threats: no look-ahead)", "4,7"]);
}

#[test]
fn each_answer_is_flushed_and_a_closed_pipe_ends_it_quietly() {
    let mut brain = brain();
    let (mut input, mut answer) = (brain.stdin.take().unwrap(), String::new());
    writeln!(input, "START 15").unwrap();
    BufReader::new(brain.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "OK\n");
    writeln!(input, "ABOUT").unwrap();
    drop(input);
    assert!(brain.wait().unwrap().success());
}
