//! Someone in the standings.

use std::collections::{HashMap, HashSet};

use crate::{bot::Bot, class::Student};

pub struct Entrant {
    /// In games and tables. See [`Entrant::tell_apart`].
    pub name: String,
    /// Each has a row and feedback. A group has several, and any other entrant stands for itself.
    pub students: Vec<Student>,
    pub bot: Box<dyn Bot>,
    pub is_baseline: bool,
    /// Its share of the usual time.
    pub odds: f64,
}

impl Entrant {
    pub fn of_students(students: Vec<Student>, bot: Box<dyn Bot>) -> Self {
        let name = Vec::from_iter(students.iter().map(|student| &*student.name)).join(" & ");
        Self { name, students, bot, is_baseline: false, odds: 1.0 }
    }

    pub fn named(name: &str, bot: Box<dyn Bot>) -> Self {
        Self::of_students(vec![Student::new(name, "")], bot)
    }

    /// Gives namesakes their ids, or else numbers. A baseline keeps its name.
    pub fn tell_apart(entrants: &mut [Self]) {
        let mut claims = HashMap::<_, usize>::new();
        entrants.iter().for_each(|it| *claims.entry(it.name.clone()).or_default() += 1);
        let (baselines, rest): (Vec<_>, Vec<_>) =
            entrants.iter_mut().partition(|it| it.is_baseline);
        let mut taken: HashSet<_> = baselines.iter().map(|it| it.name.clone()).collect();
        for Self { name, students, .. } in rest {
            let id = students.first().map_or("", |student| &student.id);
            if claims[name] > 1 && !id.is_empty() {
                *name = format!("{name} ({id})");
            }
            let wanted = name.clone();
            for number in 2.. {
                if taken.insert(name.clone()) {
                    break;
                }
                *name = format!("{wanted} ({number})");
            }
            // With no id, only this name tells its rows from another's.
            if let [only] = &mut students[..]
                && only.id.is_empty()
            {
                only.name.clone_from(name);
            }
        }
    }
}
