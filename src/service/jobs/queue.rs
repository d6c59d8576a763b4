//! Whose turn it is for a worker.
//!
//! A job passes a gate for its client, then one for its kind, and holds each until it has a worker.
//! Gates are first come, first served, so those behind one take turns with everyone else.

use std::{collections::HashMap, sync::Arc};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::{Busy, OnDrop};
use crate::service::Client;

/// So many replies go for each job of another kind, which thus never starves.
pub const REPLIES_IN_A_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobKind {
    /// Whatever a move in a game waits for.
    Reply,
    Upload,
    Analysis,
    /// It pauses only between searches, and so counts as slow.
    Review,
    /// One that is slow and cannot be cut short, such as a repair.
    Slow,
}

/// Jobs with the same ticket wait in one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    kind: JobKind,
    client: Client,
}

pub struct Queue {
    pub workers: Arc<Semaphore>,
    /// Slow jobs take half the workers at most, so that short ones get past them.
    slow_lane: Arc<Semaphore>,
    /// By kind.
    gates: [Semaphore; 5],
    /// For all that are not replies.
    side_gate: Semaphore,
    pub lines: watch::Sender<Lines>,
}

/// The right to run, until it is dropped.
pub struct Worker {
    _place: OwnedSemaphorePermit,
    _lane: Option<OwnedSemaphorePermit>,
}

#[derive(Default)]
pub struct Lines(HashMap<Ticket, Line>);

struct Line {
    gate: Arc<Semaphore>,
    length: usize,
}

impl JobKind {
    pub const fn by(self, client: Client) -> Ticket {
        Ticket { kind: self, client }
    }

    fn gate(self) -> Semaphore {
        Semaphore::new(if self == Self::Reply { REPLIES_IN_A_ROW } else { 1 })
    }
}

impl Queue {
    pub fn new(workers: usize) -> Self {
        use JobKind::{Analysis, Reply, Review, Slow, Upload};
        Self {
            workers: Arc::new(Semaphore::new(workers)),
            slow_lane: Arc::new(Semaphore::new(workers.div_ceil(2))),
            gates: [Reply, Upload, Analysis, Review, Slow].map(JobKind::gate),
            side_gate: Semaphore::new(1),
            lines: watch::Sender::default(),
        }
    }

    pub async fn worker(&self, ticket: Ticket) -> Result<Worker, Busy> {
        let (kind, is_slow) = (ticket.kind, matches!(ticket.kind, JobKind::Review | JobKind::Slow));
        if let Ok(lane) =
            is_slow.then(|| Arc::clone(&self.slow_lane).try_acquire_owned()).transpose()
            && let Ok(place) = Arc::clone(&self.workers).try_acquire_owned()
        {
            return Ok(Worker { _place: place, _lane: lane });
        }
        self.lines.send_modify(|lines| lines.enter(ticket));
        let _in_line = OnDrop(|| self.lines.send_modify(|lines| lines.leave(ticket)));
        let own_gate = Arc::clone(&self.lines.borrow().0[&ticket].gate);

        let _first_of_client = own_gate.acquire().await?;
        let _first_of_kind = self.gates[kind as usize].acquire().await?;
        let lane =
            if is_slow { Some(Arc::clone(&self.slow_lane).acquire_owned().await?) } else { None };
        let _first_of_rest =
            if kind == JobKind::Reply { None } else { Some(self.side_gate.acquire().await?) };
        Ok(Worker { _place: Arc::clone(&self.workers).acquire_owned().await?, _lane: lane })
    }
}

impl Lines {
    pub fn waiting(&self) -> usize {
        self.0.values().map(|line| line.length).sum()
    }

    /// The jobs in the ticket's own line, and one for each other line, however long that is.
    pub fn rivals_of(&self, ticket: Ticket) -> usize {
        self.0.len() + self.0.get(&ticket).map_or(0, |own| own.length - 1)
    }

    pub fn enter(&mut self, ticket: Ticket) {
        self.0
            .entry(ticket)
            .or_insert_with(|| Line { gate: ticket.kind.gate().into(), length: 0 })
            .length += 1;
    }

    fn leave(&mut self, ticket: Ticket) {
        match self.0.get_mut(&ticket) {
            Some(Line { length: length @ 2.., .. }) => *length -= 1,
            _ => drop(self.0.remove(&ticket)),
        }
    }
}

impl From<tokio::sync::AcquireError> for Busy {
    fn from(_: tokio::sync::AcquireError) -> Self {
        Self
    }
}
