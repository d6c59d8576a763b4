//! Adds puzzles to a file in `puzzles/`, or looks for quicker wins in those that it has. It removes
//! none, since a puzzle's id must always mean the same position.

mod finder;

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use board::Variant;
use clap::Parser;
use rayon::prelude::*;

use self::finder::{PuzzleLine, find};

const GAMES_AT_ONCE: usize = 64;

#[derive(Parser)]
struct Arguments {
    /// gomoku or renju
    variant: Variant,
    file: PathBuf,
    /// Look for quicker wins in the file's puzzles, and add none
    #[arg(long)]
    revise: bool,
    /// The most puzzles of each length and kind
    #[arg(long, default_value_t = 32)]
    each: usize,
    /// The seed of the first game
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many games to play
    #[arg(long, default_value_t = 2000)]
    games: u32,
    /// The positions spent on ruling out a quicker win. A new puzzle must not need more
    #[arg(long, default_value_t = 3_000_000)]
    nodes: u64,
}

type Failure = Box<dyn Error>;

fn main() -> Result<(), Failure> {
    let arguments = Arguments::parse();
    let text = fs::read_to_string(&arguments.file)?;
    let (notes, lines): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with('#'));
    let parse =
        |line| PuzzleLine::parse(line, arguments.variant).ok_or(format!("not a puzzle: {line}"));
    let puzzles: Vec<_> = lines.into_iter().map(parse).collect::<Result<_, _>>()?;
    if arguments.revise { revise(&arguments, &notes, puzzles) } else { add(&arguments, &puzzles) }
}

fn revise(arguments: &Arguments, notes: &[&str], puzzles: Vec<PuzzleLine>) -> Result<(), Failure> {
    let (puzzles, proofs): (Vec<_>, Vec<_>) =
        puzzles.into_par_iter().map(|puzzle| puzzle.quickest(arguments.nodes)).unzip();
    let lines =
        notes.iter().map(ToString::to_string).chain(puzzles.iter().map(ToString::to_string));
    fs::write(&arguments.file, lines.map(|line| line + "\n").collect::<String>())?;
    let unproved = puzzles.iter().zip(proofs).filter(|(_, is_proved)| !is_proved);
    let unproved: Vec<_> = unproved.map(|(puzzle, _)| format!("{puzzle}\n")).collect();
    let (count, all) = (unproved.len(), puzzles.len());
    print!("A quicker win is not ruled out in {count} of {all}.\n{}", unproved.concat());
    Ok(())
}

fn add(arguments: &Arguments, puzzles: &[PuzzleLine]) -> Result<(), Failure> {
    let &Arguments { variant, each, seed, games, nodes, .. } = arguments;
    let mut file = File::options().append(true).open(&arguments.file)?;
    let class = |puzzle: &PuzzleLine| (puzzle.win_in(), puzzle.kind());
    let mut seen: HashSet<_> = puzzles.iter().map(PuzzleLine::canonical_form).collect();
    let mut counts = HashMap::<_, usize>::new();
    puzzles.iter().for_each(|puzzle| *counts.entry(class(puzzle)).or_default() += 1);

    let seeds: Vec<u32> = (seed..seed.saturating_add(games)).collect();
    for seeds in seeds.chunks(GAMES_AT_ONCE) {
        for found in seeds.par_iter().map(|&seed| find(variant, seed)).collect::<Vec<_>>() {
            let is_wanted =
                |it: &PuzzleLine| counts.get(&class(it)).is_none_or(|&count| count < each);
            // Two puzzles from one game would give each other away.
            let Some(puzzle) = found.into_iter().find(is_wanted) else { continue };
            let (puzzle, is_proved) = puzzle.quickest(nodes);
            if is_proved && is_wanted(&puzzle) && seen.insert(puzzle.canonical_form()) {
                *counts.entry(class(&puzzle)).or_default() += 1;
                writeln!(file, "{puzzle}")?;
            }
        }
    }
    Ok(())
}
