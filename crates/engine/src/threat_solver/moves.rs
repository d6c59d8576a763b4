//! The moves that each side need try, the likeliest first. No move is left out that could matter.

use std::cmp::Reverse;

use board::Mark;

use super::{Means, ThreatSolver};
use crate::search_board::{LineClass, Point, PointSet, Threat};

impl ThreatSolver {
    /// Whether the side that is not to move could make this, or better.
    pub(super) fn faces(&self, threat: Threat) -> bool {
        self.board.counts(self.board.turn().other()).reaches(threat)
    }

    /// Whether so quick a win must be by threats. In Renju a quiet move can set up a foul.
    pub(super) fn threats_suffice(&self, moves: u16) -> bool {
        moves <= 3 && !self.board.variant().restricts(Mark::X)
    }

    /// For a side that has no five to make.
    pub(super) fn attacks(&self, moves: u16, means: Means) -> Vec<Point> {
        let (board, me) = (&self.board, self.board.turn());
        let mut attacks: Vec<Point> = if self.faces(Threat::Five) {
            board.points_making(me.other(), Threat::Five).take(1).collect()
        } else if moves == 2 && !board.variant().restricts(me.other()) {
            board.points_making(me, Threat::OpenFour).collect()
        } else if means == Means::Fours {
            board.points_making(me, Threat::Four).collect()
        } else {
            // Any other move would lose to the defender's open four.
            let allowed = board.defences_to_three().map_or(board.blanks(), |it| it.points);
            let threats = if means == Means::Threats { self.threats() } else { allowed };
            (allowed & threats).iter().collect()
        };
        attacks.retain(|&point| board.is_legal(point));
        let (killer, near) =
            (self.killers[board.ply()], (means == Means::AnyMoves).then(|| board.near()));
        attacks.sort_by_cached_key(|&point| {
            let threat = board.threat(me, point);
            let is_near = near.is_some_and(|near| near.contains(point));
            Reverse((threat >= Threat::FourThree, Some(point) == killer, threat, is_near))
        });
        attacks
    }

    /// The moves that might leave a threat.
    fn threats(&self) -> PointSet {
        let (board, me) = (&self.board, self.board.turn());
        let fours: Vec<Point> = board.points_making(me, Threat::Four).collect();
        // An open four that is forbidden now may not be after any other stone.
        let is_barred = |&point: &Point| {
            board.has_line(me, point, LineClass::OpenFour) && !board.is_legal(point)
        };
        if fours.iter().any(is_barred) {
            return board.blanks();
        }
        // A closed three is a threat only if its four would cross another.
        let reach = board.variant().connect() - 1;
        let may_threaten = |&point: &Point| {
            board.has_line(me, point, LineClass::Three)
                && (board.has_line(me, point, LineClass::OpenThree)
                    || fours.iter().any(|four| four.is_in_line_with(point, reach)))
        };
        board.blanks().iter().filter(may_threaten).collect()
    }

    /// The moves that might put off the attacker's win, unless its last move was not one that
    /// `means` allows, or there is no move to make.
    pub(super) fn defences(&mut self, moves: u16, means: Means) -> Option<Vec<Point>> {
        let is_allowed = match means {
            Means::Fours => self.faces(Threat::Five),
            Means::Threats => self.faces(Threat::Five) || self.faces_an_open_four(),
            Means::AnyMoves => true,
        };
        let (board, me, attacker) = (&self.board, self.board.turn(), self.board.turn().other());
        if !is_allowed || !board.has_move() {
            return None;
        }
        let legal =
            |points: PointSet| points.iter().filter(|&point| board.is_legal(point)).collect();
        if self.faces(Threat::Five) {
            return Some(legal(board.points_making(attacker, Threat::Five).take(1).collect()));
        }
        let answers = board.defences_to_three().filter(|_| moves >= 2);
        let is_forced = answers.is_some();
        let mut defences: Vec<Point> = legal(answers.map_or(board.blanks(), |it| it.points));
        let killer = self.killers[board.ply()];
        defences.sort_by_cached_key(|&point| {
            let (is_four, at_stake) =
                (board.threat(me, point) >= Threat::Four, board.threat(attacker, point));
            // A threat of one's own costs the attacker a move, but a plain block is what people play.
            let has_tempo =
                !is_forced && (is_four || board.has_line(me, point, LineClass::OpenThree));
            let is_killer = !is_forced && Some(point) == killer;
            Reverse((is_killer, has_tempo, is_four != is_forced, at_stake))
        });
        Some(defences)
    }

    /// Against two threes or a forbidden block nothing helps, but a move must be made.
    pub(super) fn vain_defence(&self) -> Option<Point> {
        let (board, attacker) = (&self.board, self.board.turn().other());
        board.legal_moves().iter().max_by_key(|&point| board.threat(attacker, point))
    }

    fn faces_an_open_four(&mut self) -> bool {
        self.board.pass();
        let (board, attacker) = (&self.board, self.board.turn());
        let is_playable =
            board.points_making(attacker, Threat::OpenFour).any(|it| board.is_legal(it));
        self.board.pass();
        is_playable
    }
}
