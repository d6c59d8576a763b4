//! The queries.

use std::fs::File;

use bytes::Bytes;
use game::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, types::FromSql};

use crate::store::{Change, Key, Kind, Record, StoreError, Usage, capacity::Tally};

/// How many expired records go in one transaction, which others wait for.
const SWEEP: usize = 500;

pub struct Database {
    pub(super) connection: Connection,
    /// Keeps other servers out, until after the connection has closed.
    pub(super) _lock: File,
}

impl Database {
    pub fn value(&self, Key { kind, id }: Key, now: Timestamp) -> Result<Option<Bytes>> {
        let query = "SELECT value FROM records WHERE kind = ? AND id = ? AND expires_at > ?";
        Ok(self.find::<Vec<u8>>(query, (kind.name(), id.as_bytes(), millis(now)))?.map(Bytes::from))
    }

    pub fn expiry(&self, Key { kind, id }: Key, now: Timestamp) -> Result<Option<Timestamp>> {
        let query = "SELECT expires_at FROM records WHERE kind = ? AND id = ? AND expires_at > ?";
        let found = self.find(query, (kind.name(), id.as_bytes(), millis(now)))?;
        Ok(found.map(|millis: i64| Timestamp(millis as u64)))
    }

    pub fn members(&self, index: &str, most: usize, now: Timestamp) -> Result<Vec<String>> {
        let query = "SELECT member FROM members WHERE index_name = ? AND expires_at > ? \
            ORDER BY expires_at DESC, member DESC LIMIT ?";
        self.all(query, (index, millis(now), most as i64), |row| row.get(0))
    }

    pub fn usage(&self) -> Result<Usage> {
        let mut usage = Usage::default();
        for (kind, tally) in Kind::ALL.into_iter().zip(&mut usage.0) {
            let read = |row: &Row| {
                Ok(Tally {
                    records: row.get::<_, i64>(0)? as u64,
                    bytes: row.get::<_, i64>(1)? as u64,
                })
            };
            let found =
                self.all("SELECT records, bytes FROM usage WHERE kind = ?", [kind.name()], read)?;
            *tally = found.first().copied().unwrap_or_default();
        }
        Ok(usage)
    }

    /// Keeps all that `work` does to the records and to `usage`, on disk, or none of it.
    pub fn transact<T>(
        &self,
        before: Usage,
        work: impl FnOnce(&mut Usage) -> Result<T>,
    ) -> Result<(T, Usage)> {
        let (transaction, mut usage) = (self.connection.unchecked_transaction()?, before);
        let outcome = work(&mut usage)?;
        for kind in Kind::ALL.into_iter().filter(|&kind| usage.of(kind) != before.of(kind)) {
            let Tally { records, bytes } = usage.of(kind);
            self.run(
                "REPLACE INTO usage VALUES (?, ?, ?)",
                (kind.name(), records as i64, bytes as i64),
            )?;
        }
        transaction.commit().map(|()| (outcome, usage))
    }

    /// Why `change` cannot be made, if it cannot.
    pub fn obstacle_to(&self, change: &Change, now: Timestamp) -> Result<Option<StoreError>> {
        Ok(match change {
            Change::Write { key, expected, .. } => {
                (self.value(*key, now)? != *expected).then_some(StoreError::Conflict)
            }
            Change::Keep { key, .. } => {
                self.expiry(*key, now)?.is_none().then_some(StoreError::Missing)
            }
            Change::Insert { .. } | Change::Remove { .. } => None,
        })
    }

    pub fn apply(&self, change: &Change, usage: &mut Usage) -> Result<()> {
        match change {
            Change::Write { key, expected, record } => {
                let before = match expected {
                    Some(value) => Some(value.len()),
                    // One that has expired may still be there.
                    None => self.length(*key)?,
                };
                usage.replace(key.kind, before, record.as_ref().map(|record| record.value.len()));
                self.write(*key, record.as_ref())
            }
            Change::Keep { key: Key { kind, id }, until } => self.run(
                "UPDATE records SET expires_at = ?3 WHERE kind = ?1 AND id = ?2 AND expires_at < ?3",
                (kind.name(), id.as_bytes(), millis(*until)),
            ),
            Change::Insert { index, member, until } => self.run("REPLACE INTO members VALUES (?, ?, ?)", (index, member, millis(*until))),
            Change::Remove { index, member } => self.run("DELETE FROM members WHERE index_name = ? AND member = ?", (index, member)),
        }
    }

    /// Deletes some of what has expired, and says whether there may be more.
    pub fn sweep(&self, now: Timestamp, usage: &mut Usage) -> Result<bool> {
        let query = "DELETE FROM records \
            WHERE rowid IN (SELECT rowid FROM records WHERE expires_at <= ? LIMIT ?) \
            RETURNING kind, length(value)";
        let read = |row: &Row| Ok((row.get::<_, String>(0)?, row.get::<_, u32>(1)?));
        let deleted = self.all(query, (millis(now), SWEEP as i64), read)?;
        for (name, length) in &deleted {
            if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.name() == name) {
                usage.replace(kind, Some(*length as usize), None);
            }
        }
        self.run("DELETE FROM members WHERE expires_at <= ?", [millis(now)])?;
        Ok(deleted.len() == SWEEP)
    }

    fn length(&self, Key { kind, id }: Key) -> Result<Option<usize>> {
        let query = "SELECT length(value) FROM records WHERE kind = ? AND id = ?";
        Ok(self.find::<u32>(query, (kind.name(), id.as_bytes()))?.map(|length| length as usize))
    }

    fn write(&self, Key { kind, id }: Key, record: Option<&Record>) -> Result<()> {
        match record {
            Some(Record { value, expires_at, .. }) => self.run(
                "INSERT INTO records VALUES (?1, ?2, ?3, ?4) \
                 ON CONFLICT (kind, id) DO UPDATE SET expires_at = ?3, value = ?4",
                (kind.name(), id.as_bytes(), millis(*expires_at), &value[..]),
            ),
            None => self
                .run("DELETE FROM records WHERE kind = ? AND id = ?", (kind.name(), id.as_bytes())),
        }
    }

    fn run(&self, statement: &str, values: impl Params) -> Result<()> {
        self.connection.prepare_cached(statement)?.execute(values).map(drop)
    }

    fn find<T: FromSql>(&self, query: &str, values: impl Params) -> Result<Option<T>> {
        self.connection.prepare_cached(query)?.query_row(values, |row| row.get(0)).optional()
    }

    fn all<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(query)?.query_map(values, read)?.collect()
    }
}

fn millis(Timestamp(millis): Timestamp) -> i64 {
    millis.try_into().unwrap_or(i64::MAX)
}
