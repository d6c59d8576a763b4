//! Names that fit on any disk, and that no disk takes for each other.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::Student;

/// Disks allow 255, and a number may yet be added.
const MAX_BYTES: usize = 240;
const MAX_ENDING: usize = 16;

/// The name of each student's report: `NAME.txt`, or where names clash `NAME (ID).txt`, and failing
/// that with a number.
pub fn report_names(students: &[&Student]) -> Vec<String> {
    let mut claims = HashMap::<_, usize>::new();
    for student in students {
        *claims.entry(folded(&text_file(&student.name))).or_default() += 1;
    }
    let (mut taken, mut numbers) = (HashSet::new(), HashMap::new());
    let name_of = |Student { name, id }: &Student| {
        let mut wanted = text_file(name);
        if claims[&folded(&wanted)] > 1 && !id.is_empty() {
            wanted = text_file(&format!("{name} ({id})"));
        }
        let number = numbers.entry(folded(&wanted)).or_insert(1);
        let mut name = wanted.clone();
        while !taken.insert(folded(&name)) {
            *number += 1;
            name = numbered(&wanted, *number);
        }
        name
    };
    students.iter().copied().map(name_of).collect()
}

/// Cuts a name that is too long, and keeps its ending.
pub fn shortened(name: &str) -> String {
    let (stem, ending) = split(name);
    format!("{}{ending}", &stem[..stem.floor_char_boundary(MAX_BYTES - ending.len())])
}

/// As in `lab (2).py`.
pub fn numbered(name: &str, number: usize) -> String {
    let (stem, ending) = split(name);
    format!("{stem} ({number}){ending}")
}

fn split(name: &str) -> (&str, &str) {
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= MAX_ENDING);
    name.split_at(dot.unwrap_or(name.len()))
}

/// By Windows's rules, which are the strictest, since reports are sent on. It is never hidden.
fn text_file(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let word = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = matches!(
        word.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let guard = if is_device || word.is_empty() { "_" } else { "" };
    shortened(&format!("{guard}{name}.txt"))
}

/// macOS and Windows ignore case, and macOS also how an accent is encoded.
fn folded(name: &str) -> String {
    name.to_lowercase().to_uppercase().nfd().collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn names(students: &[(&str, &str)]) -> Vec<String> {
        let student = |&(name, id): &(&str, &str)| Student { name: name.into(), id: id.into() };
        let students: Vec<_> = students.iter().map(student).collect();
        report_names(&Vec::from_iter(&students))
    }

    #[test]
    fn namesakes_are_told_apart_by_id_or_else_by_number() {
        assert_eq!(
            names(&[("Ann", "1"), ("ann", "2"), ("Zoë", ""), ("Zoe\u{308}", ""), ("Bo", "3")]),
            ["Ann (1).txt", "ann (2).txt", "Zoë.txt", "Zoe\u{308} (2).txt", "Bo.txt"]
        );
    }

    #[test]
    fn a_name_is_never_a_path_a_device_or_hidden() {
        assert_eq!(
            names(&[("../a/b", ""), ("Con", ""), (". Singh", ""), ("", "")]),
            ["_.._a_b.txt", "_Con.txt", "_. Singh.txt", "_.txt"]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_student_gets_a_name_of_their_own_that_fits(
            class in prop::collection::vec(("(字{90})?[aA/_]{0,2}( \\([12]\\))?", "[12]?"), 0..30)
        ) {
            let names = names(&Vec::from_iter(class.iter().map(|(name, id)| (&**name, &**id))));
            let distinct: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
            prop_assert_eq!(distinct.len(), class.len());
            prop_assert!(names.iter().all(|name| name.len() <= 255 && !name.contains('/')));
        }
    }
}
