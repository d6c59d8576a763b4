//! A bot as a player on a server: it takes challenges, and plays them. It keeps nothing of its own,
//! so whatever restarts, it goes on from the games as the server has them.

mod events;
mod game_view;
mod server;
mod table;

use std::{
    collections::{HashMap, VecDeque},
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use board::Variant;
use uuid::Uuid;

pub use self::server::Server;
use self::{
    events::Event,
    game_view::GameView,
    server::Failure,
    table::{News, Table},
};
use crate::bot::Bot;

/// A new stream first tells of the games in play, which have the first claim on `jobs`.
const CATCHING_UP: Duration = Duration::from_millis(300);

pub struct OnlineBot {
    pub server: Server,
    pub bot: Box<dyn Bot>,
    pub variants: Vec<Variant>,
    /// With so many games in play, a challenge waits.
    pub jobs: usize,
    /// The most for a move, if that is not left to the bot and its clock.
    pub move_time: Option<Duration>,
    /// Is given a line for each thing that happens.
    pub log: fn(&str),
}

enum Message {
    Connected,
    Changed(Box<GameView>),
    Gone(Uuid),
    /// A table has stopped playing, and has the news that came too late for it.
    Left(Uuid, mpsc::Receiver<News>),
    Failed(String),
}

/// Decides which games are played. Each of those has a thread, so that a slow one holds up no other.
struct Host {
    online: Arc<OnlineBot>,
    name: String,
    messages: Sender<Message>,
    tables: HashMap<Uuid, Sender<News>>,
    challenges: VecDeque<GameView>,
}

impl OnlineBot {
    /// Returns only with the reason why it cannot go on.
    pub fn run(self) -> String {
        let name = match self.server.bot_name() {
            Ok(name) => name,
            Err(failure) => return failure.to_string(),
        };
        let (online, (messages, inbox)) = (Arc::new(self), mpsc::channel());
        let (listener, outbox) = (Arc::clone(&online), messages.clone());
        thread::spawn(move || outbox.send(Message::Failed(listener.listen(&outbox).to_string())));

        let mut host =
            Host { online, name, messages, tables: HashMap::new(), challenges: VecDeque::new() };
        let mut connected = Instant::now();
        loop {
            match inbox.recv_timeout(CATCHING_UP) {
                Ok(Message::Connected) => {
                    connected = Instant::now();
                    host.catch_up();
                }
                Ok(Message::Changed(game)) => host.hear(*game),
                Ok(Message::Gone(id)) => host.forget(id),
                Ok(Message::Left(id, unread)) => host.clear_table(id, &unread),
                Ok(Message::Failed(reason)) => return reason,
                Err(_) => {}
            }
            while connected.elapsed() >= CATCHING_UP
                && host.tables.len() < host.online.jobs
                && let Some(challenge) = host.challenges.pop_front()
            {
                host.open_table(challenge);
            }
        }
    }

    /// Passes on the player's events, from one stream after another.
    fn listen(&self, host: &Sender<Message>) -> Failure {
        loop {
            let events = match self.server.events() {
                Ok(events) => events,
                Err(failure) => return failure,
            };
            host.send(Message::Connected).ok();
            for Event { name, data } in events {
                let message = match &*name {
                    "game" => serde_json::from_str(&data).map(Message::Changed),
                    "gone" => {
                        serde_json::from_str(&data).map(|it: game_view::Gone| Message::Gone(it.id))
                    }
                    _ => continue,
                };
                match message {
                    Ok(message) => drop(host.send(message)),
                    Err(error) => return Failure::Unreadable(error.to_string()),
                }
            }
            thread::sleep(server::FIRST_PAUSE);
        }
    }
}

impl Host {
    /// The stream tells of each challenge again, but not of a game that has ended meanwhile.
    fn catch_up(&mut self) {
        (self.online.log)(&format!("Connected as {}, and waiting for challenges.", self.name));
        self.challenges.clear();
        self.tables.values().for_each(|table| drop(table.send(News::Unknown)));
    }

    fn hear(&mut self, game: GameView) {
        if let Some(table) = self.tables.get(&game.id) {
            return drop(table.send(News::Changed(game.into())));
        }
        let (is_challenge, misfit) =
            (game.challenges(&self.name), game.misfit(&self.online.variants));
        if !is_challenge {
            self.forget(game.id);
        }
        match misfit {
            Some(why) if is_challenge => self.decline(game, why),
            None if is_challenge && self.challenges.iter().all(|it| it.id != game.id) => {
                self.challenges.push_back(game);
            }
            None if game.turn.is_some() => self.open_table(game),
            _ => {}
        }
    }

    fn forget(&mut self, id: Uuid) {
        self.challenges.retain(|challenge| challenge.id != id);
        self.tables.get(&id).map(|table| table.send(News::Unknown));
    }

    fn decline(&self, game: GameView, why: String) {
        let online = Arc::clone(&self.online);
        thread::spawn(move || {
            if online.server.act(game.id, "decline", None).is_ok() {
                (online.log)(&format!("Declined {}: {why}.", game.title()));
            }
        });
    }

    fn open_table(&mut self, game: GameView) {
        let (id, (news, inbox)) = (game.id, mpsc::channel());
        let (online, host) = (Arc::clone(&self.online), self.messages.clone());
        self.tables.insert(id, news);
        thread::spawn(move || match Table::play(&online, game, &inbox) {
            Ok(()) => host.send(Message::Left(id, inbox)).ok(),
            Err(failure) => host.send(Message::Failed(failure.to_string())).ok(),
        });
    }

    /// A table that left an idle game may just have missed the move that it was waiting for.
    fn clear_table(&mut self, id: Uuid, unread: &mpsc::Receiver<News>) {
        self.tables.remove(&id);
        let changes = unread.try_iter().filter_map(News::into_game);
        changes.last().into_iter().for_each(|game| self.hear(game));
    }
}
