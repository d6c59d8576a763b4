//! The queries.

use std::fs::File;

use bytes::Bytes;
use game::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, types::FromSql};

use crate::store::{
    Change, Key, Kind, Member, Rank, Record, StoreError, Usage,
    capacity::{Claim, Tally},
};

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

    pub fn expiry(&self, key: Key, now: Timestamp) -> Result<Option<Timestamp>> {
        Ok(self.claim(key)?.map(|claim| claim.expires_at).filter(|&expiry| now < expiry))
    }

    pub fn members(
        &self,
        index: &str,
        below: Rank,
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<Member>> {
        let query = "SELECT member, rank FROM members WHERE index_name = ? AND rank > ? AND rank < ? \
            ORDER BY rank DESC, member DESC LIMIT ?";
        let read = |row: &Row| Ok(Member { name: row.get(0)?, rank: Rank(unsigned(row, 1)?) });
        self.all(query, (index, millis(now), below.0 as i64, most as i64), read)
    }

    pub fn usage(&self) -> Result<Usage> {
        let mut usage = Usage::default();
        for (name, tally) in Usage::names().zip(&mut usage.0) {
            let read =
                |row: &Row| Ok(Tally { records: unsigned(row, 0)?, bytes: unsigned(row, 1)? });
            let found =
                self.all("SELECT records, bytes FROM usage WHERE kind = ?", [name], read)?;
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
        for (name, (tally, earlier)) in Usage::names().zip(usage.0.into_iter().zip(before.0)) {
            if tally != earlier {
                let row = (name, tally.records as i64, tally.bytes as i64);
                self.run("REPLACE INTO usage VALUES (?, ?, ?)", row)?;
            }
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
            Change::Insert { .. } | Change::Remove { .. } | Change::Tell { .. } => None,
        })
    }

    pub fn apply(&self, change: &Change, usage: &mut Usage) -> Result<()> {
        match change {
            Change::Write { key, record, .. } => {
                usage.replace(key.kind, self.claim(*key)?, record.as_ref().map(Record::claim));
                self.write(*key, record.as_ref())
            }
            Change::Keep { key, until } => self.keep(*key, *until, usage),
            Change::Insert { index, member, rank } => {
                self.run("REPLACE INTO members VALUES (?, ?, ?)", (index, member, rank.0 as i64))
            }
            Change::Remove { index, member } => {
                self.run("DELETE FROM members WHERE index_name = ? AND member = ?", (index, member))
            }
            Change::Tell { .. } => Ok(()),
        }
    }

    /// Deletes some of what has expired, and says whether there may be more.
    pub fn sweep(&self, now: Timestamp, usage: &mut Usage) -> Result<bool> {
        let query = "DELETE FROM records \
            WHERE rowid IN (SELECT rowid FROM records WHERE expires_at <= ? LIMIT ?) \
            RETURNING length(value), expires_at, kind";
        let read = |row: &Row| Ok((read_claim(row)?, row.get::<_, String>(2)?));
        let deleted = self.all(query, (millis(now), SWEEP as i64), read)?;
        for (claim, name) in &deleted {
            if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.name() == name) {
                usage.replace(kind, Some(*claim), None);
            }
        }
        // The first condition lets SQLite use the partial index.
        self.run("DELETE FROM members WHERE rank < 281474976710656 AND rank <= ?", [millis(now)])?;
        Ok(deleted.len() == SWEEP)
    }

    /// Also of a record that has expired and is still there.
    fn claim(&self, Key { kind, id }: Key) -> Result<Option<Claim>> {
        let query = "SELECT length(value), expires_at FROM records WHERE kind = ? AND id = ?";
        Ok(self.all(query, (kind.name(), id.as_bytes()), read_claim)?.pop())
    }

    fn keep(&self, key: Key, until: Timestamp, usage: &mut Usage) -> Result<()> {
        let Some(before) = self.claim(key)?.filter(|claim| claim.expires_at < until) else {
            return Ok(());
        };
        usage.replace(key.kind, Some(before), Some(Claim { expires_at: until, ..before }));
        let statement = "UPDATE records SET expires_at = ? WHERE kind = ? AND id = ?";
        self.run(statement, (millis(until), key.kind.name(), key.id.as_bytes()))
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

fn read_claim(row: &Row) -> Result<Claim> {
    Ok(Claim { length: unsigned(row, 0)? as usize, expires_at: Timestamp(unsigned(row, 1)?) })
}

fn unsigned(row: &Row, column: usize) -> Result<u64> {
    row.get(column).map(i64::cast_unsigned)
}

fn millis(Timestamp(millis): Timestamp) -> i64 {
    millis.try_into().unwrap_or(i64::MAX)
}
