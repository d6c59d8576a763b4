//! Characters that people mean as the same.

/// The keyboard character that a word processor or an input method turned into `c`.
pub const fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '‘' | '’' | '‚' | '′' | '´' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => ' ',
        // Three dots in one character, which `Token::cells` counts three times.
        '…' => '.',
        '×' => 'X',
        '！'..='～' => (c as u32 - '！' as u32 + '!' as u32) as u8 as char,
        _ => c,
    }
}
