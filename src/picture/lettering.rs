//! Letters as strokes, so that a picture needs no font and looks the same everywhere.

/// A glyph is 4 wide. Tall ones begin at 0, short ones at 3, and all stand on 8.
const ADVANCE: f32 = 6.0;
const HEIGHT: f32 = 8.0;

/// The paths of `text`, `size` high and centred on a point, unless a character has no glyph.
pub fn write(text: &str, (x, y): (f32, f32), size: f32, colour: &str) -> Option<String> {
    let place = |(index, c): (usize, char)| {
        let left = index as f32 * ADVANCE;
        Some(format!(r#"<path transform="translate({left})" d="{}"/>"#, glyph(c)?))
    };
    let paths: String = text.chars().enumerate().map(place).collect::<Option<_>>()?;
    let (left, top) = (x - width(text, size) / 2.0, y - size / 2.0);
    let placing = format!("translate({left} {top}) scale({})", size / HEIGHT);
    Some(format!(r#"<g transform="{placing}" stroke="{colour}" stroke-width="1.1">{paths}</g>"#))
}

pub fn width(text: &str, size: f32) -> f32 {
    (text.chars().count() as f32 * ADVANCE - 2.0) * size / HEIGHT
}

const fn glyph(c: char) -> Option<&'static str> {
    Some(match c.to_ascii_lowercase() {
        'a' => "M4 3V8M4 5Q3.5 3 2 3Q0 3 0 5.5T2 8Q3.5 8 4 6",
        'b' => "M0 0V8M0 5Q.5 3 2 3Q4 3 4 5.5T2 8Q.5 8 0 6",
        'c' => "M3.8 3.7Q3.2 3 2.2 3Q0 3 0 5.5T2.2 8Q3.2 8 3.8 7.3",
        'd' => "M4 0V8M4 5Q3.5 3 2 3Q0 3 0 5.5T2 8Q3.5 8 4 6",
        'e' => "M0 5.4H4Q4 3 2 3T0 5.5T2.2 8Q3.2 8 3.8 7.4",
        'f' => "M1.6 8V1.8Q1.6 0 3.6 0M0 3H3.6",
        'g' => "M4 3V8.5Q4 10.5 2 10.5Q1 10.5 .4 10M4 5Q3.5 3 2 3Q0 3 0 5.4T2 7.8Q3.5 7.8 4 6",
        'h' => "M0 0V8M0 5Q.6 3 2.3 3T4 5V8",
        'i' => "M2 3V8M2 .7V.9",
        'j' => "M2.6 3V9Q2.6 10.5 .8 10.5M2.6 .7V.9",
        'k' => "M.3 0V8M3.6 3L.3 6M1.7 5L4 8",
        'l' => "M1.6 0V6.6Q1.6 8 3.2 8",
        'm' => "M-.2 3V8M-.2 4Q2 2 2 4.4V8M2 4Q4.2 2 4.2 4.4V8",
        'n' => "M0 3V8M0 5Q.6 3 2.3 3T4 5V8",
        'o' => "M2 3Q0 3 0 5.5T2 8T4 5.5T2 3",
        'p' => "M0 3V10.5M0 5Q.5 3 2 3Q4 3 4 5.5T2 8Q.5 8 0 6",
        'q' => "M4 3V10.5M4 5Q3.5 3 2 3Q0 3 0 5.5T2 8Q3.5 8 4 6",
        'r' => "M.6 3V8M.6 5.2Q1.4 2.6 3.8 3.1",
        's' => "M3.6 3.5C0 2-.8 4.8 2 5.5S4 9 .3 7.5",
        't' => "M1.5 1V6.5Q1.5 8.2 3.6 7.9M0 3H3.6",
        'u' => "M4 3V8M4 6Q3.4 8 1.7 8T0 6V3",
        'v' => "M0 3L2 8L4 3",
        'w' => "M-.3 3L.8 8L2 4.2L3.2 8L4.3 3",
        'x' => "M0 3L4 8M4 3L0 8",
        'y' => "M0 3L2 8M4 3L1.4 9.6Q1 10.5 0 10.5",
        'z' => "M.2 3H3.8L.2 8H3.8",
        '0' => "M2 0Q0 0 0 4T2 8T4 4T2 0",
        '1' => "M.7 1.5L2.4 0V8",
        '2' => "M.1 1.4Q.6 0 2 0C4.6 0 4.4 3 2.4 5L0 8H4",
        '3' => "M.2 .8C3.4-1.6 5.6 3.2 1.6 3.8C6 4 3.8 9.8 0 7.2",
        '4' => "M3.1 8V0L-.2 5.7H4.3",
        '5' => "M3.7 0H.7L.3 3.5C5.6 1.8 5 10 0 7.4",
        '6' => "M3.4 .2Q0-.6 0 5Q0 8 2 8T4 5.6T2 3.2Q.5 3.2 0 5",
        '7' => "M0 0H4L1.3 8",
        '8' => "M2 3.7C-.4 3.2 0 0 2 0S4.4 3.2 2 3.7C-.8 4.2-.4 8 2 8S4.8 4.2 2 3.7",
        '9' => "M.6 7.8Q4 8.6 4 3Q4 0 2 0T0 2.4T2 4.8Q3.5 4.8 4 3",
        '-' => "M.7 5.3H3.3",
        '_' => "M0 9H4",
        ':' => "M1.5 3.7V3.9M1.5 7.7V7.9",
        ' ' => "",
        _ => return None,
    })
}
