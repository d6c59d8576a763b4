//! The shapes that stand on a line of the board.

use board::{Board, Cell, Direction, Mark};

/// The strongest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
#[schema(as = ShapeName)]
pub enum ShapeKind {
    Five,
    OpenFour,
    Four,
    OpenThree,
    Three,
    OpenTwo,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub kind: ShapeKind,
    /// Ascending.
    pub stones: Vec<Cell>,
}

/// The shapes of `mover`'s that a stone on `cell` becomes part of.
pub fn made(before: &Board, cell: Cell, mover: Mark) -> Vec<Shape> {
    let after = before.with(cell, mover);
    strongest_on_each_line(|direction| {
        let mut shapes = on_line(&after, mover, cell, direction);
        shapes.retain(|shape| shape.stones.contains(&cell));
        shapes
    })
}

/// The other side's shapes that are no longer what they were. One stone cannot stop an open four.
pub fn stopped(before: &Board, cell: Cell, mover: Mark) -> Vec<Shape> {
    let after = before.with(cell, mover);
    strongest_on_each_line(|direction| {
        let [mut shapes, left] =
            [before, &after].map(|it| on_line(it, mover.other(), cell, direction));
        shapes.retain(|shape| shape.kind != ShapeKind::OpenFour && !left.contains(shape));
        shapes
    })
}

/// One for each line, since those on a line share their stones. Two fours are two all the same.
fn strongest_on_each_line(on_line: impl Fn(Direction) -> Vec<Shape>) -> Vec<Shape> {
    let strongest = |direction| {
        let shapes = on_line(direction).into_iter().enumerate();
        shapes.filter(|(rank, it)| *rank == 0 || it.kind == ShapeKind::Four).map(|(_, it)| it)
    };
    let mut shapes: Vec<_> = Direction::ALL.into_iter().flat_map(strongest).collect();
    shapes.sort();
    shapes
}

/// All of `mark`'s on the whole line, the strongest first, and none that is part of another.
fn on_line(board: &Board, mark: Mark, through: Cell, direction: Direction) -> Vec<Shape> {
    let variant = board.variant();
    let side = variant.width().max(variant.height()) as isize;
    let line: Vec<_> = (-side..side).filter_map(|n| variant.step(through, direction, n)).collect();
    let holds = |index: Option<usize>| index.and_then(|index| board.get(*line.get(index)?));
    // The stones of five cells that could yet win.
    let way = |start: usize| {
        let cells = line.get(start..start + 5)?;
        let is_too_long = variant.is_exact_for(mark)
            && [start.checked_sub(1), Some(start + 5)].map(holds).contains(&Some(mark));
        let is_blocked = cells.iter().any(|&cell| board.get(cell) == Some(mark.other()));
        let stones = cells.iter().copied().filter(|&cell| board.get(cell).is_some());
        (!is_too_long && !is_blocked).then(|| stones.collect::<Vec<_>>())
    };
    let shape = |start: usize| {
        let mut stones = way(start)?;
        // The same stones are then in two ways to five, which lack different ends.
        let is_open = way(start + 1).as_ref() == Some(&stones);
        let is_playable = |&cell: &Cell| {
            board.get(cell).is_some() || !variant.restricts(mark) || board.foul(cell).is_none()
        };
        let kind = match (stones.len(), is_open) {
            (5, _) => ShapeKind::Five,
            (4, true) => ShapeKind::OpenFour,
            (4, false) => ShapeKind::Four,
            (3, true) if line[start + 1..start + 5].iter().all(is_playable) => ShapeKind::OpenThree,
            (3, _) => ShapeKind::Three,
            (2, true) => ShapeKind::OpenTwo,
            _ => return None,
        };
        stones.sort_unstable();
        Some(Shape { kind, stones })
    };
    let mut found: Vec<_> = (0..line.len()).filter_map(shape).collect();
    found.sort();
    let mut shapes: Vec<Shape> = Vec::new();
    for shape in found {
        if !shapes.iter().any(|kept| shape.stones.iter().all(|it| kept.stones.contains(it))) {
            shapes.push(shape);
        }
    }
    shapes
}
