//! The flags that say how far someone's code is trusted.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::bot::Confinement;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The sandbox")]
pub struct SandboxFlags {
    /// Let the code also read this folder or file; may be repeated
    #[arg(long, value_name = "PATH", value_parser = PathBufValueParser::new().try_map(std::fs::canonicalize))]
    allow_read: Vec<PathBuf>,
    /// Run the code unconfined, with your own rights, files and network
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxFlags {
    /// The flag that counts, and its value.
    pub fn setting(&self) -> (&'static str, String) {
        if self.no_sandbox {
            ("no-sandbox", String::new())
        } else {
            ("allow-read", format!("{:?}", self.allow_read))
        }
    }

    pub fn confinement(&self) -> Confinement {
        if self.no_sandbox {
            Confinement::None
        } else {
            Confinement::Sandbox { readable: self.allow_read.clone(), hidden: Default::default() }
        }
    }
}
