//! Gomocup engines, sound and not, and the sequential test.

use serde_json::json;

use super::{Hall, assert_forfeits, assert_played_out, shell_engine};

fn hall(engines: &[(&str, &str)]) -> Hall {
    let hall = Hall::with(&[]);
    engines
        .iter()
        .for_each(|(name, think)| hall.write(&format!("{name}/e.sh"), &shell_engine(think)));
    hall
}

fn entered(names: &str) -> String {
    names.split(' ').map(|name| format!("--engine '{name}=sh {name}/e.sh' ")).collect()
}

#[test]
fn an_engine_is_told_the_rule_its_time_and_the_opening() {
    let hall = hall(&[("a", "")]);
    hall.write("openings.txt", "0,0, 1,-1\n");
    let line = "--variant 9,9,5,renju --against level8 --openings openings.txt --jobs 1 --clock 1+2 \
                --odds a=10 --info 'a=max_node 7' --no-sandbox --keep-engines";
    let mut command = hall.command(&(entered("a") + line));
    assert!(command.env("LOG", hall.path("log")).output().unwrap().status.success());
    let log = hall.read("log").replace(" \n", "\n");
    let info = "INFO rule 4\nINFO timeout_turn 600000\nINFO timeout_match 600000\n\
                INFO max_memory 367001600\nINFO max_node 7\n";
    let as_x = "INFO time_left 600000\nBOARD\n4,4,1\n5,3,2\nDONE\nINFO time_left 6";
    assert!(log.starts_with(&format!("START 9\n{info}RESTART\n{info}{as_x}")), "{log}");
    assert!(log.contains("BOARD\n4,4,2\n5,3,1\n") && log.matches("START 9").count() == 1, "{log}");
}

#[test]
fn chatter_is_passed_over_and_an_engine_has_the_files_beside_it() {
    let chatter =
        "echo 'MESSAGE 1,1'; echo 'ERROR unknown key'; echo hello; echo; cat model >&2 || exit
                   [ -e used ] && [ -z \"$moved\" ] && exit; moved=1; : > used";
    let hall = hall(&[("a", chatter)]);
    hall.write("a/model", "weights");
    assert_played_out(&hall.games(&(entered("a") + "--against level8 --games 4 --variant 7,7,5")));
}

#[test]
fn each_failure_costs_the_game_with_its_cause() {
    let hall = hall(&[
        ("dies", "echo 'out of luck' >&2; exit 3"),
        ("hangs", "echo thinking; sleep 60"),
        ("floods", "yes 'MESSAGE more'"),
        ("refuses", "echo 'ERROR no such rule'; return"),
        ("outside", "echo 15,-1; return"),
        ("repeats", "echo 7,7; return"),
    ]);
    hall.write("openings.txt", "h8");
    let flags = "--against random --openings openings.txt";
    let games = hall.games(&(entered("dies outside repeats") + flags));
    assert_forfeits(&games, "dies", "crash", "(exit status: 3). It said: out of luck");
    assert_forfeits(&games, "outside", "illegal_move", "15,-1, which is off the board");
    assert_forfeits(&games, "repeats", "illegal_move", "h8 (row 7 and column 7, counting from 0)");
    let games = hall.games(&(entered("hangs floods refuses") + flags + " --move-time 700ms"));
    assert_forfeits(
        &games,
        "hangs",
        "timeout",
        "the 700ms that it had. Its last line was \"thinking\"",
    );
    assert_forfeits(&games, "floods", "timeout", "no move");
    assert_forfeits(&games, "refuses", "crash", "ERROR no such rule");
}

#[test]
fn a_foul_loses_and_is_in_the_record() {
    let hall = hall(&[("a", "echo 7,7; return")]);
    hall.write("openings.txt", "g8 a1 i8 a3 h7 a5 h9 a7");
    let games = hall.games(
        &(entered("a") + "--variant renju --against level8 --openings openings.txt --out out"),
    );
    assert_forfeits(&games[..1], "a", "foul", "may not make");
    assert!(hall.read("out/games.sgf").contains("RE[W+F]"));
}

#[test]
fn a_clock_runs_out_over_several_moves() {
    let hall = hall(&[("slow", "sleep 0.08")]);
    let games =
        hall.games(&(entered("slow") + "--variant 20,20,15 --against random --clock 0.005+0"));
    assert_forfeits(&games, "slow", "timeout", "no move");
    assert!(games.iter().all(|game| game["moves"].as_array().unwrap().len() < 18), "{games:?}");
}

#[test]
fn an_engine_is_stopped_while_its_opponent_thinks() {
    // The spy moves only if it finds its opponent stopped.
    let spy = "sleep 0.05; for try in $(seq 100); do
                 grep -q ') T' /proc/$(cat ../a/pid)/stat && break; sleep 0.05; [ $try = 100 ] && exit
               done";
    let hall = hall(&[("a", ""), ("spy", spy)]);
    hall.write("a/e.sh", &format!("echo $$ > pid\n{}", shell_engine("")));
    let flags = "--variant tictactoe --no-sandbox --jobs 1 --openings none";
    assert_played_out(&hall.games(&(entered("a spy") + flags)));
}

#[test]
fn those_that_cannot_start_forfeit_at_once_and_against_each_other_both_lose() {
    let hall = hall(&[("a", "")]);
    hall.write("b/e.sh", "read line; echo 'ERROR only 20 by 20'");
    hall.write("c/e.sh", "sleep 60");
    let found = hall.json(&(entered("a b c") + "--games 200 --openings none --timeout 2"));
    let games = found["games"].as_array().unwrap();
    assert_forfeits(&games[..2], "b", "crash", "ERROR only 20 by 20");
    assert_forfeits(&games[2..4], "c", "crash", "did not answer START 15");
    assert_eq!(
        [&games[4]["winner"], &games[4]["forfeit"]["by"]],
        [&json!(null), &json!(["X", "O"])]
    );
    let last = &found["standings"][2];
    assert_eq!(["losses", "forfeits", "draws"].map(|key| &last[key]), [400, 400, 0]);
    hall.refuses(&(entered("a b") + "--sprt 0,10"), "b cannot start");
}

#[test]
fn a_sequential_test_exits_with_its_verdict_at_the_same_game_however_many_run_at_once() {
    let hall = hall(&[("weak", "echo pass; exit"), ("sound", "")]);
    let flags = "--sprt 0,200 --variant tictactoe";
    let [alone, together] =
        [1, 4].map(|jobs| hall.json(&format!("{}{flags} --jobs {jobs}", entered("sound weak"))));
    assert_eq!((&alone["games"], &alone["sprt"]), (&together["games"], &together["sprt"]));
    assert_eq!(alone["sprt"]["pairs"], json!([0, 0, 0, 0, 8]));
    assert!(hall.run(&(entered("weak sound") + flags), 1)[0].contains("weak is not the stronger"));
    assert!(
        hall.run(&(entered("sound weak") + flags + " --games 4"), 3)[0].contains("not decided")
    );
}

#[test]
fn a_class_of_engines_runs_in_each_students_folder() {
    let engine = shell_engine("");
    let hall = Hall::with(&[("class/ann/e.sh", &engine), ("class/bo/notes.txt", "none")]);
    let games = hall.games("class --program 'sh e.sh' --against random --variant 6,6,5");
    assert_played_out(&games[..2]);
    assert_forfeits(&games, "bo", "crash", "e.sh");
}

#[test]
fn a_wrong_command_is_refused_with_its_cause() {
    let hall = hall(&[("a", ""), ("b", "")]);
    hall.write("bad.txt", "h8\nh8h8");
    hall.write("site/index.html", "mine");
    for (flags, words) in [
        ("--games 3", "even number"),
        ("--against level9", "There is no baseline \"level9\""),
        ("--against perfect", "does not play 15×15"),
        ("--against random,Random", "are called \"random\""),
        ("--against random --sprt 0,5", "there are 3"),
        ("--sprt 5,0", "the lower first"),
        ("--odds c=2", "\"c\", who is no entrant"),
        ("--info 'c=rule 1'", "no `--engine` is called"),
        ("--engine c=./missing", "There is no program ./missing"),
        ("--openings bad.txt", "bad.txt: line 2: move 2"),
        ("--out site", "has its own index.html"),
        ("a/e.sh", "Say how a bot is asked"),
        ("a/e.sh --call auto", "Write the call"),
        ("gone.py --call 'f()'", "gone.py: No such file"),
        ("a --call 'f()' --x 1 --o 1", "must all differ"),
        ("a --call 'f()' --out a", "among the bots"),
    ] {
        hall.refuses(&(entered("a b") + flags), words);
    }
    hall.refuses(&entered("a"), "only one entrant");
    assert_eq!(hall.read("site/index.html"), "mine");
}

#[test]
#[ignore = "needs Python"]
fn an_engine_that_works_on_other_threads_is_asked_only_when_it_is_at_rest() {
    let engine = "import hashlib, sys, threading, time
taken, busy = set(), False
def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: hashlib.sha256(bytes(1 << 22))
def think():
    global busy
    cell = next(it for it in (f'{x},{y}' for x in range(3) for y in range(3)) if it not in taken)
    taken.add(cell)
    print(cell, flush=True)
    work(0.005)
    busy = False
def worker():
    while asked.acquire(): think()
asked = threading.Semaphore(0)
threading.Thread(target=worker, daemon=True).start()
for word, *rest in map(str.split, sys.stdin):
    if busy and word != 'END': sys.exit('asked too soon')
    if word == 'START': print('OK', flush=True)
    if word == 'INFO': time.sleep(0.001)
    if rest[:1] == ['max_memory']:
        clearing = threading.Thread(target=work, args=(1,))
        clearing.start(), clearing.join()
    if word in ('BEGIN', 'TURN'):
        taken.update(rest)
        busy = True
        asked.release()
";
    let hall = Hall::with(&[("e.py", engine)]);
    let flags = "--against random --variant tictactoe --openings none --move-time 700ms";
    assert_played_out(&hall.games(&format!("--engine 'python3 e.py' {flags}")));
}
