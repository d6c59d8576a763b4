//! `tictactell backup`.

use std::path::PathBuf;

use clap::Args;
use text::path_name;

use super::{
    Failure,
    endpoint::Port,
    storage::{Place, StoreFlag},
    terminal::say,
};
use crate::store::file;

#[derive(Args)]
pub struct Backup {
    /// The copy, which must not exist yet. To restore it, serve it with --store
    file: PathBuf,
    #[command(flatten)]
    store: StoreFlag,
    #[command(flatten)]
    port: Port,
}

impl Backup {
    pub fn run(self) -> Result<(), Failure> {
        let (place, copy) = (self.store.place(self.port.get()?)?, path_name(&self.file));
        let Place::File(store) = &place else {
            return Err(format!("the games are kept {place}, and only a file can be copied").into());
        };
        file::back_up(store, &self.file)
            .map_err(|error| format!("cannot copy the games {place} to {copy}: {error}"))?;
        Ok(say(&format!("Copied the games {place} to {copy}.\n"))?)
    }
}
