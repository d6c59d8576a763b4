//! How good a position is for the side to move. Only a proof gives a score beyond `±PROVED`.

pub type Score = i32;

/// The score, or the policy logit, that multiplies the odds by e.
pub const LOGIT_SCALE: i32 = 128;
pub const INFINITE: Score = 31_000;
const WIN: Score = 30_000;
pub const PROVED: Score = 28_000;

/// For a win whose last move is the `plies`th from the root.
pub const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub const fn is_win(score: Score) -> bool {
    score >= PROVED
}

pub const fn is_loss(score: Score) -> bool {
    score <= -PROVED
}

/// The length of a proved win or loss.
pub const fn plies(score: Score) -> usize {
    (WIN - score.abs()) as usize
}

/// The share of the point that a score stands for.
pub fn expected(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / LOGIT_SCALE as f32).exp())
}

/// The same result, counted from a position `plies` earlier.
pub const fn delayed(score: Score, plies: i32) -> Score {
    if score.abs() >= PROVED { score - score.signum() * plies } else { score }
}
