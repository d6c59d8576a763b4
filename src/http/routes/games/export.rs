//! A game as a record or a picture.

use axum::response::Response;
use game::records::{GameRecord, RecordFormat};
use serde::Deserialize;

use crate::{
    http::{App, problem::Problem, view},
    picture::Picture,
    service::{Client, JobKind, StoredGame},
};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Moves,
    Psq,
    Sgf,
    Svg,
    Png,
}

/// `ply` is how many moves a picture shows.
pub async fn export(
    app: &App,
    client: Client,
    stored: &StoredGame,
    format: Format,
    ply: Option<u32>,
) -> Result<Response, Problem> {
    let StoredGame { game, settings, .. } = stored;
    let record = |format| {
        let record = GameRecord::of(game, stored.created_at).write(format);
        record.map(view::text).map_err(|error| Problem::invalid("format", error))
    };
    let picture = || {
        let moves = game.history().len();
        Picture::new(game, settings, ply.map_or(moves, |ply| ply as usize))
            .ok_or_else(|| Problem::invalid("ply", format_args!("it must be from 0 to {moves}")))
    };
    Ok(view::negotiated(match format {
        Format::Moves => record(RecordFormat::Moves)?,
        Format::Psq => record(RecordFormat::Piskvork)?,
        Format::Sgf => record(RecordFormat::Sgf)?,
        Format::Svg => view::typed("image/svg+xml", picture()?.into_svg()),
        Format::Png => {
            let picture = picture()?;
            let png = app.service.jobs.run(JobKind::Analysis.by(client), move || picture.to_png());
            view::typed("image/png", png.await?)
        }
    }))
}
