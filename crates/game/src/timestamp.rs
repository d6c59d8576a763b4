use std::{
    fmt::Display,
    time::{Duration, UNIX_EPOCH},
};

use serde::{Serialize, Serializer};

/// A moment, to the millisecond.
// Counted from 1970, in half the room of a `SystemTime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(value_type = String, format = DateTime))]
pub struct Timestamp(pub u64);

impl Timestamp {
    /// The end of the year 9999, which is the last that RFC 3339 can write.
    pub const NEVER: Self = Self(253_402_300_799_999);

    pub fn plus(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis().try_into().unwrap_or(u64::MAX)))
    }

    /// Zero if `earlier` is not, as when two replicas' clocks differ.
    pub const fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }

    /// The day in UTC, as in `2027-01-02`.
    pub fn date(self) -> String {
        self.rfc_3339().to_string().chars().take_while(|&c| c != 'T').collect()
    }

    fn rfc_3339(self) -> impl Display {
        humantime::format_rfc3339_seconds(
            UNIX_EPOCH + Duration::from_millis(self.min(Self::NEVER).0),
        )
    }
}

/// RFC 3339, to the second.
impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.rfc_3339())
    }
}
