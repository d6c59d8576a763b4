use board::{Board, Mark, Variant};
use engine::verifier::verify_win;

use super::*;
use crate::opponent::tests::between_levels;

/// Of X's move at `square`.
fn effect(variant: &str, x: &str, o: &str, square: &str) -> Arc<Effect> {
    let variant: Variant = variant.parse().unwrap();
    let position = Position::set_up(Board::with_stones(variant, x, o), Mark::X);
    Effect::of(&position, Cell::parse(square, variant).unwrap()).unwrap()
}

fn kinds(shapes: &[Shape]) -> Vec<ShapeKind> {
    shapes.iter().map(|shape| shape.kind).collect()
}

#[test]
fn a_move_in_a_dead_game_says_so() {
    let text = |x, o| effect("5,3,5", x, o, "e1").text.clone();
    assert_eq!(text("a2 a3", "b1 b2 b3"), "Neither side can make five any more.");
    assert_eq!(text("a2", "b1 b2"), "Makes and stops no shape.");
}

#[test]
fn shapes_are_named_by_what_stands_on_the_board() {
    use ShapeKind::*;
    for (variant, x, o, square, makes, stops) in [
        ("gomoku", "h8", "a1", "k8", &[OpenTwo][..], &[][..]),
        ("gomoku", "h8", "a1", "l8", &[], &[]),
        ("gomoku", "h8 i8", "g8", "j8", &[Three], &[]),
        ("gomoku", "h8 i8", "f8 l8", "j8", &[Three], &[]),
        ("gomoku", "h8 i8", "a1", "k8", &[OpenThree], &[]),
        ("gomoku", "e8 g8 i8 k8", "a1", "h8", &[Four, Four], &[]),
        ("gomoku", "e8 f8 g8 i8 j8", "a1", "h8", &[Five], &[]),
        ("15,15,5,exact", "e8 f8 g8 i8 j8", "a1", "h8", &[], &[]),
        ("gomoku", "a1", "h8 i8 j8", "g8", &[], &[OpenThree]),
        ("gomoku", "a1", "h8 i8 j8", "f8", &[], &[]),
        ("gomoku", "a1", "h8 i8 j8 k8", "g8", &[], &[]),
        ("gomoku", "l8", "h8 i8 j8 k8 g9 g10", "g8", &[], &[Four, OpenTwo]),
        // Its one way to a straight four, at i8, would be two fours.
        ("renju", "g8 h8 i9 i10 i11", "i12", "j8", &[Three], &[]),
        ("gomoku", "g8 h8 i9 i10 i11", "i12", "j8", &[OpenThree], &[]),
    ] {
        let effect = effect(variant, x, o, square);
        let mut made = kinds(&effect.makes);
        made.retain(|&kind| kind != OpenTwo || makes.contains(&OpenTwo) || makes.is_empty());
        assert_eq!((&made[..], &kinds(&effect.stops)[..]), (makes, stops), "{x} / {o} / {square}");
    }
}

#[test]
fn the_text_puts_the_most_urgent_thing_first() {
    for (x, o, square, text) in [
        (
            "g9 g10",
            "h8 i8 j8",
            "g8",
            "Stops O's open three, and makes one of its own. Left alone, X wins from g",
        ),
        (
            "h8 i8 j8",
            "g8 k9 k10",
            "k8",
            "Makes a four, and stops O's open two. O must block at l8.",
        ),
        ("h8 i8 j8", "a1", "k8", "Makes an open four. O cannot block both g8 and l8."),
        ("h8 i8 j8", "a1 a2 a3 a4", "k8", "Leaves O to make five at a5. Makes an open four."),
        ("a1", "h8 i8 j9 j10", "j8", "Stops O's two open twos."),
        ("a1", "o15", "h8", "Makes and stops no shape."),
    ] {
        let effect = effect("gomoku", x, o, square);
        assert!(effect.text.starts_with(text), "{}", effect.text);
    }
}

#[test]
fn other_boards_have_none() {
    assert_eq!(Effect::of(&Position::start(Variant::TICTACTOE), Cell::from_index(4)), None);
}

/// The verifier's work grows steeply with a win's quiet moves, so the boards are small.
#[test]
fn the_verifier_confirms_what_is_threatened_and_prevented() {
    for variant in ["8,8,5", "8,8,5,renju"] {
        let (mut confirmed, mut is_told) = ([0; 2], false);
        for seed in 0..6 {
            let game = between_levels(variant.parse().unwrap(), [3, 4], seed);
            let mut position = game.first_position();
            for (ply, cell) in game.history().cells().enumerate() {
                let (effect, mover) = (Effect::of(&position, cell).unwrap(), game.mark_at(ply));
                let next = position.after(&[cell]).unwrap();
                let claims = [
                    (&effect.threatens, &next, mover),
                    (&effect.prevents, &position, mover.other()),
                ];
                for (count, (line, position, winner)) in confirmed.iter_mut().zip(claims) {
                    let Some(line) = line else { continue };
                    is_told |= effect.text.contains("away");
                    let passed = Position::set_up(position.board().clone(), winner);
                    assert_eq!(passed.after(line).unwrap().winner(), Some(winner));
                    if line.len() <= 7 {
                        assert!(verify_win(&passed, winner), "{winner} on {}", passed.board());
                        *count += 1;
                    }
                }
                position = next;
            }
        }
        assert!(confirmed.iter().all(|&count| count >= 5), "{variant}: {confirmed:?}");
        assert!(is_told, "{variant}: no text speaks of a win that is taken away");
    }
}
