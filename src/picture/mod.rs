//! A game's board as a picture.

mod lettering;
#[cfg(test)]
mod tests;

use board::{Cell, Mark, Position, Variant};
use game::Game;
use resvg::{tiny_skia, usvg};

use crate::opponent::{ComputerSettings, Explanation};

/// In pixels: the most that the cells take up each way, and the room around them.
const EXTENT: usize = 480;
const MARGIN: f32 = 28.0;
const LETTERS: f32 = 10.0;

const WOOD: &str = "#e6c07b";
const PAPER: &str = "#fbf8f1";
const INK: &str = "#4a3b22";
const BLACK: &str = "#1d1d1f";
const PATTERN: &str = "#1f6feb";
const TINT: &str = "#80bfff";
const LAST_MOVE: &str = "#d1242f";
const WIN: &str = "#1a9c48";

/// The board after some move, with that move, the pattern behind it and any winning line marked.
pub struct Picture {
    svg: String,
}

/// Where things go on one board.
#[derive(Clone, Copy)]
struct Layout {
    variant: Variant,
    /// A cell's side.
    step: f32,
}

impl Picture {
    /// After so many moves, if the game has as many.
    pub fn new(game: &Game, settings: &ComputerSettings, plies: usize) -> Option<Self> {
        let moves: Vec<Cell> = game.history().cells().collect();
        let played = moves.get(..plies)?;
        let position = game.first_position().after(played).ok()?;
        let reply = plies.checked_sub(1).and_then(|ply| settings.cause(game, ply));
        let layout = Layout::of(game.variant());
        let (width, height) = (layout.span().0 + 2.0 * MARGIN, layout.span().1 + 2.5 * MARGIN);
        let parts = [
            layout.grid(),
            layout.coordinates(),
            reply.as_ref().map(|reply| layout.pattern(reply)).unwrap_or_default(),
            layout.marks(&position),
            layout.winning_line(&position),
            played.last().map(|&cell| layout.last_move(cell)).unwrap_or_default(),
        ];
        let ground = if layout.has_stones() { WOOD } else { PAPER };
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round" stroke-linejoin="round">
<title>{}, after {}</title>
<rect width="{width}" height="{height}" fill="{ground}"/>
{}
</svg>
"#,
            game.variant(),
            text::counted(plies, "move"),
            parts.join("\n"),
        );
        Some(Self { svg })
    }

    pub fn into_svg(self) -> String {
        self.svg
    }

    pub fn to_png(&self) -> Vec<u8> {
        self.to_pixels().encode_png().expect("writing to memory cannot fail")
    }

    fn to_pixels(&self) -> tiny_skia::Pixmap {
        let tree = usvg::Tree::from_str(&self.svg, &Default::default(), &Default::default());
        let tree = tree.expect("it is our own SVG");
        let size = tree.size().to_int_size();
        let mut pixels =
            tiny_skia::Pixmap::new(size.width(), size.height()).expect("it has an area");
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        pixels
    }
}

impl Layout {
    fn of(variant: Variant) -> Self {
        // Even, so that every line falls on whole pixels.
        let step = (EXTENT / variant.width().max(variant.height())).min(96) / 2 * 2;
        Self { variant, step: step as f32 }
    }

    /// Five in a row has stones on the crossings, and other games marks in the squares.
    const fn has_stones(self) -> bool {
        self.variant.connect() == 5
    }

    fn span(self) -> (f32, f32) {
        (self.variant.width() as f32 * self.step, self.variant.height() as f32 * self.step)
    }

    /// The middle of a row or a column.
    fn middle(self, index: usize) -> f32 {
        MARGIN + (index as f32 + 0.5) * self.step + 0.5
    }

    fn centre(self, cell: Cell) -> (f32, f32) {
        let (column, row) = self.variant.locate(cell);
        (self.middle(column), self.middle(row))
    }

    fn grid(self) -> String {
        let (columns, rows) = (self.variant.width(), self.variant.height());
        let (extra, shift) = if self.has_stones() { (0, 0.0) } else { (1, self.step / 2.0) };
        let line = |index| self.middle(index) - shift;
        let (first, right, bottom) = (line(0), line(columns + extra - 1), line(rows + extra - 1));
        let down = (0..columns + extra).map(|column| format!("M{} {first}V{bottom}", line(column)));
        let across = (0..rows + extra).map(|row| format!("M{first} {}H{right}", line(row)));
        format!(
            r#"<path d="{}" stroke="{INK}" stroke-opacity=".7"/>"#,
            down.chain(across).collect::<String>()
        )
    }

    fn coordinates(self) -> String {
        let (rows, below) = (self.variant.height(), 1.4 * MARGIN + self.span().1);
        let letters = ('a'..='z').take(self.variant.width()).enumerate();
        let letters =
            letters.map(|(column, letter)| (letter.to_string(), (self.middle(column), below)));
        let numbers =
            (0..rows).map(|row| ((rows - row).to_string(), (MARGIN / 2.0, self.middle(row))));
        letters
            .chain(numbers)
            .filter_map(|(text, at)| lettering::write(&text, at, LETTERS, INK))
            .collect()
    }

    /// Its cells, and under the board what decided the move.
    fn pattern(self, reply: &Explanation) -> String {
        let tile = |cell| {
            let ((x, y), side) = (self.centre(cell), self.step);
            format!("M{} {}h{side}v{side}h-{side}z", x - side / 2.0, y - side / 2.0)
        };
        let tiles: String =
            reply.pattern.iter().flat_map(|it| it.shape.cells()).map(tile).collect();
        let decider = match (&reply.search, &reply.pattern) {
            (Some(_), _) => "search",
            (None, Some(_)) => "pattern",
            (None, None) => "fallback",
        };
        let (width, height) = self.span();
        let named = reply.pattern.as_ref().map(|it| format!("{decider}: {}", it.rule.name));
        let fitting = named.filter(|caption| lettering::width(caption, LETTERS) <= width + MARGIN);
        let write = |text: &str| {
            lettering::write(text, (MARGIN + width / 2.0, height + 2.05 * MARGIN), LETTERS, PATTERN)
        };
        let caption = fitting.and_then(|caption| write(&caption)).or_else(|| write(decider));
        format!(
            r#"<path d="{tiles}" fill="{TINT}" fill-opacity=".75"/>{}"#,
            caption.unwrap_or_default()
        )
    }

    fn marks(self, position: &Position) -> String {
        let (stone, arm, stroke) = (0.45 * self.step, 0.28 * self.step, 0.08 * self.step);
        let draw = |cell: Cell| {
            let (x, y) = self.centre(cell);
            Some(match (position.board().get(cell), self.has_stones()) {
                (Some(Mark::X), true) => {
                    format!(r#"<circle cx="{x}" cy="{y}" r="{stone}" fill="{BLACK}"/>"#)
                }
                (Some(Mark::O), true) => {
                    format!(r#"<circle cx="{x}" cy="{y}" r="{stone}" fill="white"/>"#)
                }
                (Some(Mark::X), false) => {
                    let (left, top, side) = (x - arm, y - arm, 2.0 * arm);
                    let cross = format!("M{left} {top}l{side} {side}m0 -{side}l-{side} {side}");
                    format!(r#"<path d="{cross}" stroke="{BLACK}" stroke-width="{stroke}"/>"#)
                }
                (Some(Mark::O), false) => {
                    format!(
                        r#"<circle cx="{x}" cy="{y}" r="{arm}" stroke="{BLACK}" stroke-width="{stroke}"/>"#
                    )
                }
                // Tic-tac-toe is played by its cells' numbers.
                (None, _) if self.variant.is_tictactoe() => {
                    lettering::write(&cell.number().to_string(), (x, y), 2.0 * LETTERS, "#b5ab98")?
                }
                (None, _) => return None,
            })
        };
        self.variant.cells().filter_map(draw).collect()
    }

    fn winning_line(self, position: &Position) -> String {
        let (radius, stroke) = (0.45 * self.step, (0.06 * self.step).max(3.0));
        let ring = |cell| {
            let (x, y) = self.centre(cell);
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" stroke="{WIN}" stroke-width="{stroke}"/>"#
            )
        };
        position.winning_cells().cells(self.variant).map(ring).collect()
    }

    fn last_move(self, cell: Cell) -> String {
        let ((x, y), radius) = (self.centre(cell), (0.15 * self.step).min(8.0));
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{LAST_MOVE}"/>"#)
    }
}
