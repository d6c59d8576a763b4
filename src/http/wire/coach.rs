use board::{Cell, Mark, Outcome, Square};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    effect::EffectBody,
    reply::{PatternBody, ReplyBody},
    variant::VariantBody,
};
use crate::{
    opponent::{
        MoveVerdict, Puzzle, PuzzleFailure, PuzzleProgress, PuzzleState, Review, ReviewedMove,
    },
    service::StoredGame,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewBody<'a> {
    /// The version of the game that was judged.
    version: u32,
    /// The ply of the loser's last losing move, or if they slid into a loss with none, of their costliest.
    #[schema(required)]
    turning_point: Option<usize>,
    /// The last ply at which the loser was to move with a chance of at least 0.3.
    #[schema(required)]
    retry_from: Option<usize>,
    /// On 15×15, if the game begins with one of Renju's 26 openings.
    #[schema(required, examples("Kagetsu"))]
    opening_name: Option<&'a str>,
    moves: Vec<ReviewedMoveBody<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReviewedMove)]
struct ReviewedMoveBody<'a> {
    /// Counted from 1.
    ply: usize,
    cell: Cell,
    square: Square,
    mark: Mark,
    /// The shape that the move made or stopped. For a rulebook's own move, the rule that chose it.
    #[schema(required)]
    pattern: Option<PatternBody<'a>>,
    #[schema(required)]
    effect: Option<EffectBody>,
    before: Outcome,
    after: Outcome,
    /// X's expected score after the move, from 0 to 1: exact where proved, and else an estimate.
    chance: f64,
    verdict: MoveVerdict,
    /// For any verdict but `ok`.
    #[schema(required)]
    better: Option<ReplyBody<'a>>,
    /// The win that a losing move allows, or that a missed win let go.
    line: &'a [Cell],
    #[schema(required)]
    comment: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Puzzles)]
pub struct PuzzlesBody<'a> {
    /// Easiest first.
    puzzles: Vec<PuzzleBody<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
struct PuzzleBody<'a> {
    /// What to send as a game's `puzzle`. It always means the same position.
    id: String,
    variant: VariantBody,
    /// The player's.
    mark: Mark,
    /// How many moves of the player's own the win takes.
    win_in: u8,
    /// The names of the shapes in the solution.
    themes: Vec<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = PuzzleProgress)]
pub struct PuzzleProgressBody {
    id: String,
    win_in: u8,
    moves_left: u8,
    state: PuzzleState,
    /// Null unless it has failed by a move.
    #[schema(required)]
    failed_by: Option<PuzzleFailure>,
}

impl<'a> ReviewBody<'a> {
    pub fn new(StoredGame { game, settings, .. }: &'a StoredGame, review: &'a Review) -> Self {
        let body = |judged: &'a ReviewedMove| {
            let by_rule = settings.cause(game, judged.ply).filter(|reply| reply.search.is_none());
            let explanation = by_rule.unwrap_or_else(|| review.explain(judged));
            ReviewedMoveBody {
                ply: judged.ply + 1,
                cell: judged.cell,
                square: judged.cell.square(game.variant()),
                mark: judged.mark(),
                pattern: PatternBody::of(&explanation),
                effect: judged.effect.as_deref().map(EffectBody::from),
                before: judged.before,
                after: judged.after,
                chance: judged.chance,
                verdict: judged.verdict,
                better: review.better(judged).map(ReplyBody::from),
                line: &judged.line,
                comment: judged.comment.as_deref(),
            }
        };
        let (winner, ply) = (game.status().winner(), |judged: &ReviewedMove| judged.ply + 1);
        Self {
            version: game.version(),
            turning_point: review.turning_point(winner).map(ply),
            retry_from: review.retry_from(winner).map(ply),
            opening_name: review.opening_name,
            moves: review.moves.iter().map(body).collect(),
        }
    }
}

impl<'a> FromIterator<&'a Puzzle> for PuzzlesBody<'a> {
    fn from_iter<I: IntoIterator<Item = &'a Puzzle>>(puzzles: I) -> Self {
        let body = |Puzzle { goal, variant, themes, .. }: &'a Puzzle| PuzzleBody {
            id: goal.id.to_string(),
            variant: (*variant).into(),
            mark: goal.mark(),
            win_in: goal.win_in,
            themes: themes.iter().map(|theme| &**theme).collect(),
        };
        Self { puzzles: puzzles.into_iter().map(body).collect() }
    }
}

impl From<PuzzleProgress> for PuzzleProgressBody {
    fn from(PuzzleProgress { goal, moves_left, state, failure }: PuzzleProgress) -> Self {
        Self { id: goal.id.to_string(), win_in: goal.win_in, moves_left, state, failed_by: failure }
    }
}
