#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> std::process::ExitCode {
        match self {}
    }
}
