use crate::jobs::Busy;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the store is full")]
    Full,
    /// A change may or may not have been made.
    #[error("the store cannot be reached")]
    Unavailable,
    /// It answers, as a demoted primary does, and so other commands may still work.
    #[error("the store refuses the command")]
    Refused,
    /// No worker was free to read or write a rulebook.
    #[error("too many jobs are waiting")]
    Busy,
    #[error("a stored value cannot be read: {0}")]
    Unreadable(String),
}

impl StoreError {
    pub(super) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl From<Busy> for StoreError {
    fn from(Busy: Busy) -> Self {
        Self::Busy
    }
}
