//! SGF's syntax. No tree is built, so no depth of variations can overflow the stack.

use text::excerpt;

use crate::records::error::BadPart;

/// One value of a property. `AB[aa][bb]` gives two.
pub struct Property<'a> {
    /// From the property's name to the end of this value.
    pub text: &'a str,
    /// The number of the node that holds it.
    pub node: usize,
    /// In capitals.
    pub name: String,
    /// With its escapes.
    pub value: &'a str,
}

/// The properties along the first variation of the game that `text` begins with, and the text
/// after that game.
pub fn main_line(text: &str) -> Result<(Vec<Property<'_>>, &str), BadPart<'_>> {
    let (mut properties, mut rest) = (Vec::new(), text);
    // The first variation ends at the first closing parenthesis, however deep that lies.
    let (mut depth, mut is_main, mut node) = (0_usize, true, 0);
    loop {
        rest = rest.trim_start();
        match rest.chars().next() {
            Some('(') => depth += 1,
            Some(')') if depth <= 1 => return Ok((properties, &rest[1..])),
            Some(')') => (depth, is_main) = (depth - 1, false),
            Some(';') => node += 1,
            Some(_) => {
                rest =
                    read_property(rest, node, |value| properties.extend(is_main.then_some(value)))?;
                continue;
            }
            None => return Err(BadPart::new(rest, "The SGF stops before its last \")\".")),
        }
        rest = &rest[1..];
    }
}

/// Gives each value of the property that `text` begins with, and returns the text after it.
fn read_property<'a>(
    text: &'a str,
    node: usize,
    mut give: impl FnMut(Property<'a>),
) -> Result<&'a str, BadPart<'a>> {
    const MAX_NAME: usize = 32;
    let length = text.bytes().take(MAX_NAME).take_while(u8::is_ascii_alphanumeric).count();
    let (written, mut rest) = text.split_at(length);
    if written.is_empty() || !rest.trim_start().starts_with('[') {
        let problem = format!(
            "\"{}\" is not an SGF property such as B[hh]. In a comment, write ] as \\].",
            excerpt(text.lines().next().unwrap_or(text))
        );
        return Err(BadPart::new(text, problem));
    }
    while let Some(inside) = rest.trim_start().strip_prefix('[') {
        let end = closing_bracket(inside)
            .ok_or_else(|| BadPart::new(text, "This value has no closing \"]\"."))?;
        rest = &inside[end + 1..];
        let text = &text[..text.len() - rest.len()];
        give(Property { text, node, name: short_name(written), value: &inside[..end] });
    }
    Ok(rest)
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// Older files spell names out, as in `SiZe`, and only their capitals count.
fn short_name(written: &str) -> String {
    let short = written.replace(|c: char| c.is_ascii_lowercase(), "");
    if short.is_empty() { written.to_ascii_uppercase() } else { short }
}

impl Property<'_> {
    /// The value as it is meant.
    pub fn unescaped(&self) -> String {
        let mut chars = self.value.chars();
        std::iter::from_fn(|| {
            chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
        })
        .collect()
    }
}
