//! One side of a Gomocup game. Its own stones are X, whoever began.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::Instant,
};

use super::settings::{Opponent, Settings};
use crate::{
    board::{Board, Cell, Mark, Position, Variant},
    engine,
    format::built_in,
    pattern::Rulebook,
    text::excerpt,
};

const CONNECT: usize = 5;
const ABOUT: &str = concat!(r#"name="tictactell", version=""#, env!("CARGO_PKG_VERSION"), '"');

/// What to print, or why the command was refused.
type Answer = Result<String, String>;

pub struct Player {
    settings: Settings,
    threats: Arc<Rulebook>,
    seed: u32,
    board: Option<Board>,
    /// Between `BOARD` and `DONE`: the stones so far, or the first fault among them.
    draft: Option<Result<Board, String>>,
}

impl Player {
    pub fn new() -> Self {
        Self {
            settings: Settings::default(),
            threats: built_in::shapes(Variant::GOMOKU).1,
            seed: RandomState::new().hash_one(()) as u32,
            board: None,
            draft: None,
        }
    }

    /// The answer to a trimmed line in lower case, if it has one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let answer = match (self.draft.take(), split_word(line)) {
            (Some(draft), ("done", "")) => draft.and_then(|board| self.reply(board)),
            (Some(draft), _) => {
                self.draft = Some(draft.and_then(|board| with_listed_stone(board, line)));
                return None;
            }
            (None, ("board", "")) => {
                self.draft = Some(self.board().map(|board| Board::empty(board.variant())));
                return None;
            }
            (None, ("info", setting)) => {
                let (key, value) = split_word(setting);
                self.settings.set(key, value);
                return None;
            }
            (None, ("start", size)) => {
                numbers(size, "a size, such as 15").and_then(|[side]| self.start(side, side))
            }
            (None, ("rectstart", sizes)) => numbers(sizes, "a width and a height, such as 20,15")
                .and_then(|[width, height]| self.start(width, height)),
            (None, ("restart", "")) => (self.board().map(|board| board.variant()))
                .and_then(|variant| self.start(variant.width(), variant.height())),
            (None, ("begin", "")) => self.board().and_then(|board| self.reply(board)),
            (None, ("turn", cell)) => self.turn(cell),
            (None, ("takeback", cell)) => self.take_back(cell),
            (None, ("about", "")) => Ok(ABOUT.to_owned()),
            (None, _) => Ok(format!("UNKNOWN command \"{}\"", excerpt(line))),
        };
        Some(answer.unwrap_or_else(|why| format!("ERROR {why}")))
    }

    fn board(&self) -> Result<Board, String> {
        self.board.clone().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn start(&mut self, width: usize, height: usize) -> Answer {
        if width.max(height) < CONNECT {
            return Err(format!("five in a row does not fit on {width} by {height}"));
        }
        let variant = Variant::new(width, height, CONNECT, false).map_err(|why| why.to_string())?;
        if self.board.replace(Board::empty(variant)).is_some() {
            self.settings.restart_clock();
        }
        Ok("OK".to_owned())
    }

    fn turn(&mut self, cell: &str) -> Answer {
        let [x, y] = numbers(cell, "a move, such as 7,7")?;
        self.reply(with_stone(self.board()?, x, y, Mark::O)?)
    }

    fn take_back(&mut self, cell: &str) -> Answer {
        let ([x, y], mut board) = (numbers(cell, "a move, such as 7,7")?, self.board()?);
        let cell = cell_at(&board, x, y)?;
        board.get(cell).ok_or_else(|| format!("there is no stone on {x},{y}"))?;
        board.set(cell, None);
        self.board = Some(board);
        Ok("OK".to_owned())
    }

    /// Moves on `board`, which becomes the game's unless the settings rule out any move.
    fn reply(&mut self, board: Board) -> Answer {
        let started = Instant::now();
        let (is_exact, opponent) = (self.settings.is_exact()?, self.settings.opponent()?);
        let mut board = under_rule(&board, is_exact)?;
        self.board = Some(board.clone());
        if Mark::BOTH.iter().any(|&mark| !board.winning_cells(mark).is_empty()) {
            return Err("the game is over: there are five in a row".to_owned());
        }
        let choice = match opponent {
            Opponent::Search => self.search(&board),
            Opponent::Threats => self.follow_threats(&board)?,
        };
        let (cell, how) = choice.ok_or("the game is over: the board is full")?;
        let mut rules = self.threats.rules().iter();
        let rule = rules.find(|rule| rule.pattern.shape(&board, Mark::X, cell).is_some());
        let name = rule.map_or("no pattern", |rule| &rule.name);
        let answer = format!("MESSAGE {name} ({how})\n{}", coordinates(&board, cell));
        board.set(cell, Some(Mark::X));
        self.board = Some(board);
        self.settings.spend(started.elapsed());
        Ok(answer)
    }

    fn search(&self, board: &Board) -> Option<(Cell, String)> {
        let (time, bytes) = (self.settings.think_time(), self.settings.table_bytes());
        let limits = engine::Limits { time: Some(time), seed: self.seed, ..Default::default() };
        let thought = engine::Engine::new(bytes.min(1 << 20)).search(
            board,
            Mark::X,
            &limits,
            &Default::default(),
        )?;
        let line: Vec<_> = thought.line.iter().map(|&cell| coordinates(board, cell)).collect();
        let how = format!(
            "search: depth {}, {} positions, {} {}",
            thought.depth,
            thought.nodes,
            if thought.forced_win { "forced win" } else { "expecting" },
            line.join(" ")
        );
        Some((thought.cell, how))
    }

    fn follow_threats(&self, board: &Board) -> Result<Option<(Cell, String)>, String> {
        let position = Position::new(board.clone(), Mark::X).ok();
        let position = position.filter(|position| position.turn() != Some(Mark::O)).ok_or(
            "threats needs as many stones as its opponent, or one fewer: use INFO opponent search",
        )?;
        let decision = self.threats.decide(&position, self.seed);
        Ok(decision.map(|decision| (decision.cell, "threats: no look-ahead".to_owned())))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn numbers<const N: usize>(text: &str, wanted: &str) -> Result<[usize; N], String> {
    let numbers: Option<Vec<usize>> =
        text.split(',').map(|part| part.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("\"{}\" is not {wanted}", excerpt(text)))
}

fn cell_at(board: &Board, x: usize, y: usize) -> Result<Cell, String> {
    let variant = board.variant();
    let (right, bottom) = (variant.width() - 1, variant.height() - 1);
    let off = || format!("{x},{y} is off the board, which runs from 0,0 to {right},{bottom}");
    variant.cell_at(x, y).ok_or_else(off)
}

fn coordinates(board: &Board, cell: Cell) -> String {
    let (x, y) = board.variant().locate(cell);
    format!("{x},{y}")
}

fn with_stone(mut board: Board, x: usize, y: usize, mark: Mark) -> Result<Board, String> {
    let cell = cell_at(&board, x, y)?;
    if board.get(cell).is_some() {
        return Err(format!("{x},{y} is taken"));
    }
    board.set(cell, Some(mark));
    Ok(board)
}

fn with_listed_stone(board: Board, line: &str) -> Result<Board, String> {
    match numbers(line, "a stone, such as 7,7,1, or DONE")? {
        [x, y, 1] => with_stone(board, x, y, Mark::X),
        [x, y, 2] => with_stone(board, x, y, Mark::O),
        [x, y, owner] => Err(format!("{x},{y} belongs to {owner}: use 1 (own) or 2 (opponent's)")),
    }
}

/// The same stones under another rule, since `INFO rule` may come after `START`.
fn under_rule(board: &Board, is_exact: bool) -> Result<Board, String> {
    let (width, height) = (board.variant().width(), board.variant().height());
    let variant = Variant::new(width, height, CONNECT, is_exact).map_err(|why| why.to_string())?;
    let mut ruled = Board::empty(variant);
    variant.cells().for_each(|cell| ruled.set(cell, board.get(cell)));
    Ok(ruled)
}
