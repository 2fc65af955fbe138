//! The database: a row for each game, which holds it whole.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use inarow_core::error::Error;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};

use crate::game::HostedGame;
use crate::secrets::GameId;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"inar");
const VERSION: i32 = 1;

const SCHEMA: &str = "CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    changed INTEGER NOT NULL, -- in seconds since 1970
    is_timed INTEGER NOT NULL, -- whether somebody is on the clock
    game TEXT NOT NULL -- JSON
) STRICT";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("it is not a database of inarow's games")]
    Foreign,
    #[error("its format is version {0}, and this program reads only version {VERSION}")]
    Version(i32),
    #[error("another program is using it")]
    InUse,
    #[error("game {0} is damaged: {1}")]
    Damaged(String, Error),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DatabaseBusy) => Self::InUse,
            _ => Self::Sqlite(error),
        }
    }
}

type Result<T> = std::result::Result<T, StoreError>;

pub(crate) struct Store {
    connection: Connection,
    keep: Duration,
}

impl Store {
    /// Opens the file, or makes it. A file that is something else is left as it is.
    pub fn open(path: &Path, keep: Duration) -> Result<Self> {
        // SQLite gives names such as `:memory:` and `file:x` a meaning of their own, but not if they follow a folder.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
        connection.busy_timeout(Duration::ZERO)?;
        // Two hosts on one file would each undo the other's moves.
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;

        let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
        let is_new = number("schema_version")? == 0;
        match (number("application_id")?, number("user_version")?) {
            (0, 0) if is_new => {}
            (APPLICATION_ID, VERSION) => {}
            (APPLICATION_ID, other) => return Err(StoreError::Version(other)),
            _ => return Err(StoreError::Foreign),
        }
        // A commit returns only once it is on the disk, so that even a power cut loses no acknowledged move.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        if is_new {
            let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}");
            connection.execute_batch(&format!("BEGIN; {marks}; {SCHEMA}; COMMIT"))?;
        }
        Ok(Self { connection, keep })
    }

    pub fn count(&self) -> Result<usize> {
        let count: u32 = self.connection.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
        Ok(count as usize)
    }

    /// The games in which somebody is on the clock.
    pub fn timed_games(&self) -> Result<Vec<GameId>> {
        let mut query = self.connection.prepare("SELECT id FROM games WHERE is_timed")?;
        Ok(query.query_map([], |row| row.get(0).map(GameId))?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn load(&self, id: GameId) -> Result<Option<HostedGame>> {
        let mut query = self.connection.prepare_cached("SELECT game FROM games WHERE id = ?")?;
        let Some(json) = query.query_row([id.0], |row| row.get::<_, String>(0)).optional()? else { return Ok(None) };
        let stored = serde_json::from_str(&json).map_err(Error::new);
        let game = stored.and_then(|stored| HostedGame::from_stored(id, stored));
        game.map(Some).map_err(|error| StoreError::Damaged(id.to_string(), error))
    }

    /// Stores all of these games, or none.
    pub fn save<'a>(&mut self, games: impl Iterator<Item = &'a HostedGame>) -> Result<()> {
        let changed = unix_seconds(SystemTime::now());
        let transaction = self.connection.transaction()?;
        for game in games {
            let json = serde_json::to_string(&game.to_stored()).expect("a game is plain data");
            let mut upsert = transaction.prepare_cached(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE SET changed = ?2, is_timed = ?3, game = ?4",
            )?;
            upsert.execute(params![game.id.0, changed, game.on_the_clock().is_some(), json])?;
        }
        Ok(transaction.commit()?)
    }

    /// Makes a write that changes nothing, to see whether one can be made.
    pub fn probe(&self) -> Result<()> {
        Ok(self.connection.pragma_update(None, "user_version", VERSION)?)
    }

    /// Deletes the games among these ids that are too old to keep, and names them. A clock first runs to its end.
    pub fn expire(&self, ids: RangeInclusive<i64>) -> Result<Vec<GameId>> {
        let cutoff = SystemTime::now().checked_sub(self.keep).map_or(0, unix_seconds);
        let mut delete = self.connection.prepare_cached(
            "DELETE FROM games WHERE id BETWEEN ? AND ? AND changed < ? AND NOT is_timed RETURNING id",
        )?;
        let deleted = delete.query_map([*ids.start(), *ids.end(), cutoff], |row| row.get(0).map(GameId))?;
        Ok(deleted.collect::<rusqlite::Result<_>>()?)
    }
}

fn unix_seconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().cast_signed()
}
