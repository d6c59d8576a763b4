//! Reading, proving, repairing and playing tic-tac-toe rulebooks.

use board::{Position, Variant};
use divan::{AllocProfiler, Bencher, black_box};
use pattern::{Rulebook, format::built_in};
use workshop::{Report, import};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const CLASSIC: &str = include_str!("../../../patterns/classic.txt");

fn main() {
    divan::main();
}

/// A Python list of different rules, each with a comment. They are so particular that some
/// positions stay unmatched, and so every rule has to be tried.
fn python_list(rules: usize) -> String {
    let rule = |index: usize| {
        let (code, cell) = (index * 7919, index % 9);
        let letter =
            |at: usize| if at == cell { '_' } else { ['X', 'O', '_', '.'][code >> (2 * at) & 3] };
        let cells: String = (0..9).map(|at| format!("'{}', ", letter(at))).collect();
        format!("    [{cells}{}],  # idea number {index}\n", cell + 1)
    };
    format!("patterns = [\n{}]\n", (0..rules).map(rule).collect::<String>())
}

fn read(file: &str) -> Rulebook {
    import::read(black_box(file.as_bytes()), &import::Options::default()).unwrap()
}

/// The targets are 5 ms for 60 rules, and 250 ms and 50 MB for 10,000.
#[divan::bench(args = [60, 10_000], max_time = 2)]
fn read_and_prove(bencher: Bencher, rules: usize) {
    let file = python_list(rules);
    bencher.bench(|| Report::new(String::new(), &read(&file)).check.unwrap());
}

/// The target is 1 s.
#[divan::bench(args = ["classic", "two rules", "9,900 rules", "win and block"], sample_count = 3)]
fn repair(bencher: Bencher, list: &str) {
    let file = match list {
        "classic" => CLASSIC.to_owned(),
        "two rules" => python_list(2),
        "9,900 rules" => python_list(9_900),
        _ => "format: 1\n[win] Wins.\nline XX* | X*X\n[block] Blocks.\nline OO* | O*O\n".to_owned(),
    };
    bencher.bench(|| workshop::repair(&read(&file), &built_in::tiny(), &mut |_| {}).unwrap());
}

/// Another position at each call, from a thousand random games. The target is 200 ns.
#[divan::bench(args = ["random", "classic", "tiny", "perfect"], sample_size = 10_000)]
fn reply(bencher: Bencher, opponent: &str) {
    let [opponent, random] = [opponent, "random"].map(|name| built_in::get(name).unwrap());
    let mut positions = Vec::new();
    for seed in 0..1000 {
        let mut position = Position::start(Variant::TICTACTOE);
        while let Some(decision) = random.decide(&position, seed) {
            positions.push(position.clone());
            position.play(decision.cell).unwrap();
        }
    }
    let mut turns = positions.iter().zip(0..).cycle();
    bencher.bench_local(|| turns.next().map(|(position, seed)| opponent.decide(position, seed)));
}
