#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("a record has changed since it was read")]
    Conflict,
    #[error("a record that was to be kept is not there")]
    Missing,
    #[error("the store is full")]
    Full,
    /// A change may or may not have been made.
    #[error("the store cannot be reached")]
    Unavailable,
    /// It answers, as a demoted primary or a full disk does, and so reads may still work.
    #[error("the store refuses the change")]
    Refused,
    #[error("a key in the store holds another program's value")]
    Foreign,
}
