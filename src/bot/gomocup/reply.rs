//! A line from a Gomocup engine.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    /// A column and a row, which may be off the board.
    Move([i64; 2]),
    /// The same, which the engine plays only when it is told to.
    Suggest([i64; 2]),
    /// `ERROR` or `UNKNOWN`. Some engines say so of an `INFO`, and then play on.
    Refusal,
    /// `MESSAGE` or `DEBUG`.
    Remark,
    /// Not in the protocol.
    Other,
}

impl Reply {
    pub fn parse(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is = |name: &str| word.trim_end_matches(':').eq_ignore_ascii_case(name);
        match place(line) {
            Some(place) => Self::Move(place),
            None if is("message") || is("debug") => Self::Remark,
            None if is("error") || is("unknown") => Self::Refusal,
            None if is("ok") => Self::Ok,
            None if is("suggest") => place(rest).map_or(Self::Other, Self::Suggest),
            None => Self::Other,
        }
    }
}

fn place(text: &str) -> Option<[i64; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_of_two_numbers_is_a_move() {
        for (line, reply) in [
            ("7,8\r\n", Reply::Move([7, 8])),
            (" -1 , 30", Reply::Move([-1, 30])),
            ("SUGGEST 1,2", Reply::Suggest([1, 2])),
            ("MESSAGE 7,8", Reply::Remark),
            ("\u{feff}ok - ready", Reply::Ok),
            ("ERROR: size", Reply::Refusal),
            ("7,8,1", Reply::Other),
            ("best 7,8", Reply::Other),
        ] {
            assert_eq!(Reply::parse(line), reply, "{line}");
        }
    }
}
