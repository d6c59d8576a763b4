//! `tictactell brain`: the Gomocup protocol on standard input and output.

mod player;
mod settings;

use std::{
    io::{self, BufRead, Read, Write},
    process::ExitCode,
};

use self::player::Player;

/// The most bytes of a line that are read. No command comes near it.
const MAX_LINE: u64 = 4096;

pub fn run() -> ExitCode {
    match converse(io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn converse(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let (mut player, mut bytes) = (Player::new(), Vec::new());
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            // What is left must not pass for a command.
            bytes.extend("…".as_bytes());
        }
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        match line.trim_start_matches('\u{feff}').trim() {
            "" => {}
            "end" => break,
            line => {
                if let Some(answer) = player.hear(line) {
                    writeln!(output, "{answer}")?;
                    output.flush()?;
                }
            }
        }
        bytes.clear();
    }
    Ok(())
}
