use board::Cell;
use serde::Serialize;
use utoipa::ToSchema;

use crate::opponent::{Effect, Shape, ShapeKind};

/// What a move does in five in a row, which need not be why it was chosen.
#[derive(Serialize, ToSchema)]
#[schema(as = Effect)]
pub struct EffectBody {
    /// The mover's shapes on the lines through the move, the strongest first.
    makes: Vec<ShapeBody>,
    /// The other side's shapes that it ends.
    stops: Vec<ShapeBody>,
    /// The mover's proved win if the other side passed now, from its next move to its five.
    #[schema(required)]
    threatens: Option<Vec<Cell>>,
    /// The proved win that the other side had if the mover had passed, where none is found now.
    #[schema(required)]
    prevents: Option<Vec<Cell>>,
    #[schema(examples("Stops O's open three, and makes one of its own."))]
    text: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Shape)]
struct ShapeBody {
    name: ShapeKind,
    /// Its stones.
    cells: Vec<Cell>,
}

impl From<&Effect> for EffectBody {
    fn from(effect: &Effect) -> Self {
        let Effect { makes, stops, threatens, prevents, text, .. } = effect.clone();
        let body = |Shape { kind, stones }| ShapeBody { name: kind, cells: stones };
        let [makes, stops] = [makes, stops].map(|shapes| shapes.into_iter().map(body).collect());
        Self { makes, stops, threatens, prevents, text }
    }
}
