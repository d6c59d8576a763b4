//! Says which of a program's lists it plays, from where each was seen.

use std::collections::{HashMap, HashSet};

use super::Follower;
use crate::import::{
    findings::{DoubtAt, DoubtCause, Findings},
    naming,
    values::{Contents, Node, Value, Values},
};

/// From the weakest sign that a value is played to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// Its name or key was given to something else.
    Replaced,
    /// Printed or tested.
    Shown,
    /// It has a name.
    Named,
    /// It stands as a statement of its own, as pasted rules do.
    Bare,
    /// Given to a function, outside any function.
    Passed,
    Used,
}

pub struct ValueUse<'a> {
    node: Node<'a>,
    name: Option<&'a str>,
    usage: Usage,
}

/// A value that holds rules, with all that was seen of it.
struct Holder<'a> {
    place: &'a str,
    name: Option<&'a str>,
    usage: Usage,
    is_list: bool,
    is_only_shown: bool,
    contents: Contents<'a>,
}

impl<'a> Follower<'a, '_, '_> {
    pub(super) fn record_use(&mut self, node: Node<'a>, name: Option<&'a str>, usage: Usage) {
        let usage = match usage {
            _ if self.is_showing => usage.min(Usage::Shown),
            Usage::Passed if self.scopes.len() > 1 => Usage::Used,
            _ => usage,
        };
        if matches!(node.value, Value::Text(_) | Value::Group(_)) {
            self.uses.push(ValueUse { node, name, usage });
        }
    }
}

/// Adds the rules, and those that are not played, to `findings`.
pub fn choose<'a>(
    values: &Values<'a, '_>,
    uses: Vec<ValueUse<'a>>,
    mut findings: Findings<'a>,
) -> Findings<'a> {
    let mut holders = holders(values, uses);
    let is_test = |holder: &Holder| {
        holder.usage < Usage::Used && holder.name.is_some_and(naming::is_for_tests)
    };
    let has_list = holders
        .iter()
        .any(|holder| holder.is_list && holder.usage >= Usage::Named && !is_test(holder));
    let is_in_play = |holder: &Holder| match holder.usage {
        Usage::Replaced | Usage::Shown => false,
        // Beside a list, a lone rule at the top of the file is an example for the matcher.
        Usage::Named | Usage::Passed if has_list && !holder.is_list => {
            !holder.is_only_shown && holder.usage == Usage::Named && !is_test(holder)
        }
        _ => !(has_list && is_test(holder)),
    };
    let seen: Vec<_> = holders
        .iter()
        .flat_map(|holder| &holder.contents.rules)
        .filter(|rule| rule.is_whole)
        .map(|rule| rule.place)
        .collect();
    holders.retain(is_in_play);
    let mut holders = without_parts(values, holders);
    if holders.iter().any(|holder| holder.is_list && holder.usage >= Usage::Passed) {
        holders.retain(|holder| holder.usage >= Usage::Bare);
    }

    let names: Option<Vec<_>> = holders.iter().map(|holder| holder.name).collect();
    let is_one_list = holders.iter().all(|holder| holder.usage <= Usage::Bare)
        && (holders.iter().all(|holder| !holder.is_list || holder.usage == Usage::Bare)
            || names.is_some_and(|names| naming::are_numbered_parts(&names)));
    if let [_, second, ..] = &holders[..]
        && !is_one_list
    {
        findings.doubts.push(DoubtAt {
            place: second.name.unwrap_or(second.place),
            cause: DoubtCause::SeveralLists,
        });
    }
    for Holder { contents, .. } in holders {
        findings.rules.extend(contents.rules);
        findings.doubts.extend(contents.doubts);
    }
    let played: HashSet<_> = findings.rules.iter().map(|rule| rule.place.as_ptr()).collect();
    findings.unplayed = seen.into_iter().filter(|rule| !played.contains(&rule.as_ptr())).collect();
    findings
}

/// In the order of the file.
fn holders<'a>(values: &Values<'a, '_>, uses: Vec<ValueUse<'a>>) -> Vec<Holder<'a>> {
    let mut holders = HashMap::new();
    for ValueUse { node, name, usage } in uses {
        let identity = if let Value::Group(index) = node.value { index } else { usize::MAX };
        let holder =
            holders.entry((values.source.start(node.place), identity)).or_insert_with(|| {
                let (is_list, contents) = (values.is_list_of_rules(node), values.contents(node));
                Holder { place: node.place, name, usage, is_list, is_only_shown: false, contents }
            });
        holder.is_only_shown |= usage == Usage::Shown;
        holder.usage = holder.usage.max(usage);
        // The same, whichever order the names came in.
        holder.name =
            holder.name.into_iter().chain(name).min_by_key(|name| values.source.start(name));
    }
    let mut holders: Vec<_> =
        holders.into_iter().filter(|(_, holder)| !holder.contents.rules.is_empty()).collect();
    holders.sort_by_key(|&(order, _)| order);
    holders.into_iter().map(|(_, holder)| holder).collect()
}

/// Drops each holder whose rules all stand, in the same order, in a longer one that is played no less.
fn without_parts<'a>(values: &Values, mut holders: Vec<Holder<'a>>) -> Vec<Holder<'a>> {
    holders.sort_by_key(|holder| std::cmp::Reverse((holder.contents.rules.len(), holder.usage)));
    let (mut kept, mut places): (Vec<Holder>, HashMap<_, Vec<usize>>) =
        (Vec::new(), HashMap::new());
    for holder in holders {
        let starts = |holder: &Holder| {
            holder.contents.rules.iter().map(|rule| rule.place.as_ptr()).collect::<Vec<_>>()
        };
        let own = starts(&holder);
        let contains_it = |&index: &usize| {
            let whole = &kept[index];
            let is_played = whole.usage >= Usage::Passed || holder.usage < Usage::Passed;
            (own.len() == 1 && !holder.is_list)
                || is_played && values.spend(whole.contents.rules.len()) && {
                    let mut rest = starts(whole).into_iter();
                    own.iter().all(|&start| rest.any(|other| other == start))
                }
        };
        if let Some(&whole) =
            places.get(&own[0]).and_then(|indices| indices.iter().find(|index| contains_it(index)))
        {
            kept[whole].contents.doubts.extend(holder.contents.doubts);
        } else {
            own.into_iter().for_each(|start| places.entry(start).or_default().push(kept.len()));
            kept.push(holder);
        }
    }
    kept.sort_by_key(|holder| values.source.start(holder.place));
    kept
}
