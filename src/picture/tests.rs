use board::WinRule;
use engine::{Engine, StopSignal};
use game::{Player, records::parse_moves};

use super::*;
use crate::opponent::Roster;

/// The computer, if there is one, has O and replies to the last move.
fn picture(variant: Variant, moves: &str, opponent: Option<&str>, plies: usize) -> Option<Picture> {
    let opponent = opponent.and_then(|name| Roster::built_in().computer(name, variant));
    let second = if opponent.is_some() { Player::Computer } else { Player::Human };
    let settings = ComputerSettings { opponent, seed: 0, think_ms: 1, level: None };
    let game = Game::new(variant, [Player::Human, second]);
    let mut game = game.after(&parse_moves(moves, variant).unwrap()).unwrap();
    settings.reply(&mut game, &mut Engine::default(), &StopSignal::default());
    Picture::new(&game, &settings, plies)
}

/// At so much of a cell's side to the right of its centre, and a little below.
fn colour(picture: &Picture, variant: Variant, square: &str, right: f32) -> String {
    let layout = Layout::of(variant);
    let (x, y) = layout.centre(Cell::parse(square, variant).unwrap());
    let pixel = picture.to_pixels().pixel((x + right * layout.step) as u32, y as u32 + 2).unwrap();
    format!("#{:02x}{:02x}{:02x}", pixel.red(), pixel.green(), pixel.blue())
}

#[test]
fn the_pixels_show_the_stones_the_last_move_and_the_winning_line() {
    let [won, earlier] =
        [9, 8].map(|plies| picture(Variant::GOMOKU, "h8a1i8a2j8a3k8a4l8", None, plies).unwrap());
    for (square, right, after_nine, after_eight) in [
        ("h8", 0.25, BLACK, BLACK),
        ("a1", 0.25, "#ffffff", "#ffffff"),
        ("l8", 0.07, LAST_MOVE, WOOD),
        ("a4", 0.07, "#ffffff", LAST_MOVE),
    ] {
        let found = [&won, &earlier].map(|it| colour(it, Variant::GOMOKU, square, right));
        assert_eq!(found, [after_nine, after_eight], "{square}");
    }
    assert_eq!(colour(&won, Variant::GOMOKU, "j8", 0.44), WIN);
    assert!(!earlier.svg.contains(WIN));
}

#[test]
fn only_the_cells_of_the_rule_that_decided_are_tinted() {
    let blocked = picture(Variant::TICTACTOE, "1,5,2", Some("classic"), 4).unwrap();
    let is_tinted = |square| colour(&blocked, Variant::TICTACTOE, square, 0.42) != PAPER;
    assert_eq!(
        ["1", "2", "3", "4", "5", "9"].map(is_tinted),
        [true, true, true, false, false, false]
    );
}

#[test]
fn every_board_has_all_its_coordinates_and_no_ply_past_the_last() {
    for (width, height) in [(3, 3), (26, 26), (3, 26), (26, 5)] {
        let variant = Variant::new(width, height, 3, WinRule::Freestyle).unwrap();
        assert_eq!(Layout::of(variant).coordinates().matches("<g ").count(), width + height);
        assert!(picture(variant, "1", None, 1).unwrap().to_png().starts_with(b"\x89PNG"));
        assert!(picture(variant, "1", None, 2).is_none());
    }
}
