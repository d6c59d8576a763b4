//! Gradescope has a folder for each submission, as `submission_101`, and says whose it is in
//! `submission_metadata.yml`:
//!
//! ```yaml
//! submission_101:
//!   :submitters:
//!   - :name: Ann Lee
//!     :sid: '42'
//!     :email: ann@example.org
//! ```

use std::{collections::BTreeMap, error::Error};

use bytesize::ByteSize;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::{Entry, Student, Submission};

const METADATA: &str = "submission_metadata.yml";
/// It holds the autograder's output for every attempt.
const METADATA_LIMIT: ByteSize = ByteSize::gib(1);

type Class = BTreeMap<String, Submission>;

pub fn take(entries: &mut Vec<Entry>, warnings: &mut Vec<String>) -> Vec<Submission> {
    let Some(index) = entries.iter().position(|entry| entry.path == METADATA) else {
        return Vec::new();
    };
    let mut class = Class::new();
    if let Err(error) = read_submitters(&entries.remove(index), &mut class) {
        warnings.push(format!("Not all of {METADATA} can be read: {error}."));
    } else if class.is_empty() {
        warnings.push(format!("{METADATA} names no student."));
    }
    let known: Vec<_> = entries.extract_if(.., |entry| class.contains_key(entry.top())).collect();
    for entry in known {
        let Some(submission) = class.get_mut(entry.top()) else { continue };
        let file = if entry.is_loose_file() { Some(entry) } else { entry.with_top("") };
        submission.entries.extend(file);
    }
    class.into_values().collect()
}

/// Where the parser is in one of the collections that hold it.
enum Place {
    Item,
    Key,
    ValueOf(String),
}

/// By events, so that an id keeps its zeros and the autograder's output is never held as a tree.
fn read_submitters(metadata: &Entry, class: &mut Class) -> Result<(), Box<dyn Error>> {
    use Place::{Item, Key, ValueOf};

    let text = metadata.text(METADATA_LIMIT)?;
    let (mut places, mut fields) = (Vec::new(), BTreeMap::new());
    for event in Parser::new_from_str(&text) {
        let scalar = match event?.0 {
            Event::MappingStart(..) => {
                places.push(Key);
                continue;
            }
            Event::SequenceStart(..) => {
                places.push(Item);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                places.pop();
                if let [ValueOf(folder), ValueOf(list), Item] = &places[..]
                    && list == "submitters"
                    && let Some(student) = submitter(&std::mem::take(&mut fields))
                {
                    class.entry(folder.clone()).or_default().students.push(student);
                }
                String::new()
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) if text == "~" => String::new(),
            Event::Scalar(text, ..) => text.into_owned(),
            Event::Alias(_) => String::new(),
            _ => continue,
        };
        if let [_, ValueOf(list), Item, ValueOf(field)] = &places[..]
            && list == "submitters"
            && !scalar.is_empty()
        {
            fields.insert(field.clone(), scalar.clone());
        }
        match places.last_mut() {
            // Ruby writes a symbol with a colon before it.
            Some(place @ Key) => *place = ValueOf(scalar.trim_start_matches(':').into()),
            Some(place @ ValueOf(_)) => *place = Key,
            Some(Item) | None => {}
        }
    }
    Ok(())
}

/// A course need not record ids, but everyone has an address.
fn submitter(fields: &BTreeMap<String, String>) -> Option<Student> {
    let id = fields.get("sid").or(fields.get("email"));
    Some(Student::new(fields.get("name").or(id)?, id.map_or("", |id| id)))
}
