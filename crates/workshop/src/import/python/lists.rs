//! Says which of a file's values is its list, or doubts that there is just one.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use super::Evaluator;
use crate::import::{
    findings::{DoubtAt, DoubtCause, Findings},
    naming,
    values::{Node, Value, Values},
};

/// How a value stands in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing<'a> {
    /// Printed, tested or replaced.
    Unplayed,
    /// Handed to other code.
    Given,
    Named(&'a str),
    /// A statement of its own, as pasted rules are.
    Bare,
}

pub struct Sighting<'a> {
    pub node: Node<'a>,
    standing: Standing<'a>,
}

impl<'a> Evaluator<'a, '_, '_> {
    pub(super) fn sight(&mut self, node: Node<'a>, standing: Standing<'a>) {
        let standing = if self.is_showing { Standing::Unplayed } else { standing };
        if node.is_data() && self.values.spend(1) {
            self.sightings.push(Sighting { node, standing });
        }
    }
}

/// Adds the list's rules to `findings`, and the other rules as unplayed.
pub fn choose<'a>(values: &Values<'a, '_>, seen: Vec<Sighting<'a>>, findings: &mut Findings<'a>) {
    // Each value in the order of the file, with how it stood at the least and at the most.
    let mut all = BTreeMap::new();
    for Sighting { node, standing } in seen {
        let group = if let Value::Group(index) = node.value { Some(index) } else { None };
        let known = all.entry((values.source.start(node.place), group));
        let (_, least, most) = known.or_insert((node, standing, standing));
        (*least, *most) = (standing.min(*least), standing.max(*most));
    }
    let all = all.into_values().map(|(node, least, most)| {
        let is_list = values.is_list_of_rules(node);
        let is_example = matches!(most, Standing::Named(name) if naming::is_for_tests(name))
            || !is_list && least <= Standing::Given && most != Standing::Bare;
        (most, is_list, is_example, values.contents(node))
    });
    let mut all: Vec<_> = all.filter(|(.., contents)| !contents.rules.is_empty()).collect();
    let written =
        all.iter().flat_map(|(.., contents)| &contents.rules).filter(|rule| rule.is_whole);
    findings.unplayed = written.map(|rule| rule.place).collect();
    all.retain(|(standing, ..)| *standing != Standing::Unplayed);
    if all.iter().any(|&(_, is_list, is_example, _)| is_list && !is_example) {
        all.retain(|&(_, _, is_example, _)| !is_example);
    }

    // A value whose rules all stand in the longest, in the same order, is a part of that.
    let longest =
        (0..all.len()).min_by_key(|&at| (Reverse(all[at].3.rules.len()), Reverse(all[at].0)));
    let whole = longest.iter().flat_map(|&at| &all[at].3.rules);
    let order: HashMap<_, _> = whole.map(|rule| rule.place.as_ptr()).zip(0..).collect();
    let (mut kept, mut names) = (Vec::new(), Some(Vec::new()));
    for (at, (standing, is_list, _, contents)) in all.into_iter().enumerate() {
        findings.doubts.extend(contents.doubts);
        let places: Option<Vec<_>> =
            contents.rules.iter().map(|rule| order.get(&rule.place.as_ptr())).collect();
        if Some(at) == longest || !places.is_some_and(|places| places.is_sorted()) {
            kept.push((contents.rules[0].place, is_list && standing != Standing::Bare));
            names = names.filter(|_| matches!(standing, Standing::Named(_)));
            if let (Some(names), Standing::Named(name)) = (&mut names, standing) {
                names.push(name);
            }
            findings.rules.extend(contents.rules);
        }
    }
    if let [_, (place, _), ..] = kept[..]
        && kept.iter().any(|&(_, is_own_list)| is_own_list)
        && !names.is_some_and(|names| naming::are_numbered_parts(&names))
    {
        findings.doubts.push(DoubtAt { place, cause: DoubtCause::SeveralLists });
    }
    let played: HashSet<_> = findings.rules.iter().map(|rule| rule.place.as_ptr()).collect();
    findings.unplayed.retain(|rule| !played.contains(&rule.as_ptr()));
}
