//! What the name of a function or a variable says about it, in any language.

/// The words of a name in lower case: `assertEqual` and `assert_equal` give the same.
fn words(name: &str) -> Vec<String> {
    const LONGEST_NAME: usize = 80;
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars().take(LONGEST_NAME) {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether `name` has one of the words in `known`, which are parted by spaces.
fn has_word(name: &str, known: &str) -> bool {
    words(name).iter().any(|word| is_among(word, known))
}

pub fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known == word)
}

/// Whether a call only shows or tests what it is given.
pub fn shows(callee: &str) -> bool {
    const SHOWS: &str = "print printf println fprintf pprint puts console Console expect input \
                         alert log logger logging display";
    let name = callee.rsplit(char::is_whitespace).next().unwrap_or(callee);
    name.split(['.', '!']).any(|part| is_among(part, SHOWS) || part.starts_with("assert"))
}

/// Whether a function may change a list that it is given. Given nothing else, it may unless it is
/// named for playing or saving.
pub fn may_change_list(callee: &str, has_other_arguments: bool) -> bool {
    const CHANGES: &str = "sort sorted reverse reversed sample insort heappush heapify swap rotate \
                           mirror flip expand extend merge chain map filter";
    const LEAVES: &str = "play run game main start test check validate dump dumps write writerows \
                          save show draw print match move len count tictactoe toe loop";
    has_word(callee, CHANGES) || !(has_other_arguments || has_word(callee, LEAVES))
}

pub fn is_for_tests(name: &str) -> bool {
    has_word(name, "test tests testcases example examples sample samples demo cases expected")
}

/// Whether names such as `rules_1` and `rules_2` are parts of one list, rather than its versions.
pub fn are_numbered_parts(names: &[&str]) -> bool {
    let split = |name: &'_ str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<u32>().ok()?))
    };
    let parts: Option<Vec<_>> = names.iter().copied().map(split).collect();
    parts.is_some_and(|parts| {
        parts.windows(2).all(|pair| pair[0].0 == pair[1].0 && pair[0].1 < pair[1].1)
            && !parts.iter().any(|(stem, _)| has_word(stem, "v version level try attempt player"))
    })
}
