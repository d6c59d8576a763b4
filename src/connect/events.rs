//! Reads server-sent events.

use std::io::{BufRead, Read};

/// Far more than any game takes.
const MAX_EVENT: usize = 4 << 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub name: String,
    pub data: String,
}

/// They end with the stream, at its first error, or at one that is too large. One that is cut short
/// is not given.
pub fn read(mut stream: impl BufRead) -> impl Iterator<Item = Event> {
    std::iter::from_fn(move || {
        let mut event = Event::default();
        loop {
            let (mut line, room) = (String::new(), MAX_EVENT.saturating_sub(event.data.len()));
            stream.by_ref().take(room as u64).read_line(&mut line).ok()?;
            let line = line.strip_suffix('\n')?.trim_end_matches('\r');
            let (field, value) = line.split_once(':').unwrap_or((line, ""));
            let value = value.strip_prefix(' ').unwrap_or(value);
            match field {
                "event" => event.name = value.into(),
                "data" => event.data.extend([value, "\n"]),
                _ if !line.is_empty() => {}
                _ if event.data.pop().is_some() => return Some(event),
                _ => event.name.clear(),
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_passed_over_and_a_torn_event_is_not_given() {
        let stream =
            ":\n\nevent: game\nid: 1\ndata: a\r\ndata:b\n\n: more\n\nevent: gone\ndata: c\n";
        let events = Vec::from_iter(read(stream.as_bytes()));
        assert_eq!(events, [Event { name: "game".into(), data: "a\nb".into() }]);
    }
}
