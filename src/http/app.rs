//! What every handler shares.

use std::{num::NonZero, sync::Arc, time::Duration};

use axum::{extract::State, http::HeaderValue};
use board::Position;
use ipnet::IpNet;
use text::excerpt;
use tokio_util::sync::CancellationToken;
use utoipa::openapi::OpenApi;

use super::{
    Pyodide,
    input::LevelInput,
    metrics::Metrics,
    problem::{Code, Problem},
    rate_limit::RateLimit,
};
use crate::{
    opponent::{Computer, ComputerSettings},
    service::Service,
};

pub struct Config {
    pub max_think_ms: u16,
    pub max_connections: usize,
    /// How long a connection may idle, or stall in a head, a body or an unread answer.
    pub client_timeout: Duration,
    /// Requests a second for each client.
    pub rate_limit: Option<NonZero<u32>>,
    /// New players an hour for each client.
    pub registration_limit: Option<NonZero<u32>>,
    pub trusted_proxies: Vec<IpNet>,
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
    pub pyodide: Pyodide,
}

pub struct App {
    pub config: Config,
    pub service: Arc<Service>,
    pub metrics: Arc<Metrics>,
    pub registrations: Option<Arc<RateLimit>>,
    pub document: OpenApi,
    pub stopping: CancellationToken,
}

pub type AppState = State<Arc<App>>;

impl App {
    /// The opponent or upload that `name` means, or with no name the default for `position`.
    pub async fn computer(
        &self,
        name: Option<&str>,
        level: Option<LevelInput>,
        position: &Position,
    ) -> Result<Arc<Computer>, Problem> {
        let variant = position.variant();
        let name = name.or(level.and(Some(Computer::SEARCH)));
        let Some(name) = name else { return Ok(self.service.roster.default_for(position)) };
        let name = name.trim().to_lowercase();
        if level.is_some() && name != Computer::SEARCH {
            return Err(Problem::invalid(
                "level",
                "it is for the opponent search; leave one of them out",
            ));
        }
        let computer = match name.parse() {
            Ok(id) => self.service.use_upload(id).await?.map(|upload| upload.computer),
            Err(()) => self.service.roster.computer(&name, variant),
        };
        let fault = match computer {
            Some(computer) if computer.rulebook.boards.include(variant) => return Ok(computer),
            Some(_) => format!("\"{}\" cannot play {variant}", excerpt(&name)),
            None => format!("There is no computer opponent \"{}\"", excerpt(&name)),
        };
        let choices = self.service.roster.choices(variant);
        Err(Code::UnknownOpponent.because(format_args!(
            "{fault}. Choose from {choices}, or give the id of an upload that has not expired."
        )))
    }

    pub fn think_ms(&self, asked: Option<u64>) -> Result<u16, Problem> {
        let most = self.config.max_think_ms;
        let Some(asked) = asked else { return Ok(ComputerSettings::DEFAULT_THINK_MS.min(most)) };
        u16::try_from(asked).ok().filter(|&asked| asked <= most).ok_or_else(|| {
            Problem::invalid("think_ms", format_args!("it must be from 0 to {most}, not {asked}"))
        })
    }
}
