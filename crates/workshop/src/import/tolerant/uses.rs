//! Doubts code that may add to the list or reorder it, in a language that is not parsed.

use std::{collections::HashSet, ops::Range};

use crate::import::{
    findings::{DoubtAt, DoubtCause},
    naming::{self, is_among},
    rule::parsed::ParsedRule,
    source::SourceText,
};

const ADDS_AT_THE_END: &str = "push append add Add push_back emplace_back put set";
const READS_IN_ORDER: &str = "length size count Count Length find findIndex some every forEach each \
                              each_with_index entries iter freeze get at";
/// How far a name may stand from the bracket that it is given.
const REACH: usize = 120;

/// A bracket that holds rules and belongs to a name.
struct ListBracket<'a> {
    name: &'a str,
    method: Option<&'a str>,
    /// Just inside it, and just after it.
    start: usize,
    end: usize,
}

/// `code` is the file with its comments and strings blanked out. `rules` are in the file's order.
pub fn doubts<'a>(
    code: &str,
    rules: &[ParsedRule<'a>],
    source: &SourceText<'a>,
) -> Vec<DoubtAt<'a>> {
    let (lists, has_loose_rules) = list_brackets(code, rules, source);
    let at = |start: usize, cause| {
        let rest = &source.text[start..];
        DoubtAt {
            place: rest[..rest.floor_char_boundary(REACH)]
                .lines()
                .next()
                .unwrap_or_default()
                .trim(),
            cause,
        }
    };
    let (mut doubts, mut names, mut assigned) = (Vec::new(), Vec::new(), HashSet::new());
    for &ListBracket { name, method, start, end } in &lists {
        let is_followed = method
            .map_or_else(|| assigned.insert(name), |method| is_among(method, ADDS_AT_THE_END));
        if !is_followed
            || is_changed_by(&code[end..])
            || has_other_members(code, start..end - 1, rules, source)
        {
            doubts.push(at(source.start(name), DoubtCause::NotFollowed));
        }
        names.push(name);
    }
    names.dedup();
    if let Some(&last) = names.last()
        && (has_loose_rules || names.len() > 1 && !naming::are_numbered_parts(&names))
    {
        doubts.push(at(source.start(last), DoubtCause::SeveralLists));
    }

    let known: HashSet<_> = lists.iter().map(|list| source.start(list.name)).collect();
    let names: HashSet<_> = names.into_iter().collect();
    for name in code.split(|c| !is_name_character(c)).filter(|word| names.contains(word)) {
        let start = name.as_ptr().addr() - code.as_ptr().addr();
        let (before, after) = (code[..start].trim_end(), code[start + name.len()..].trim_start());
        let callee = before.strip_suffix('(').map(last_name).filter(|callee| !callee.is_empty());
        let is_changed = is_changed_by(after)
            || is_assigned(after) && start > lists.first().map_or(0, |list| list.end)
            || before.ends_with("...")
            || is_given_another_name(before, &code[start + name.len()..])
            || callee.is_some_and(|callee| {
                !naming::shows(callee) && naming::may_change_list(callee, true)
            });
        if is_changed && !known.contains(&start) {
            doubts.push(at(start, DoubtCause::NotFollowed));
        }
    }
    doubts
}

/// Also says whether some rule stands in no such bracket.
fn list_brackets<'a>(
    code: &str,
    rules: &[ParsedRule<'a>],
    source: &SourceText<'a>,
) -> (Vec<ListBracket<'a>>, bool) {
    let mut rules = rules.iter().map(|rule| rule.extent).peekable();
    // For each open bracket: where it is, and where the last rule that begins in it ends.
    let (mut open, mut lists, mut has_loose_rules) =
        (Vec::<(usize, Option<usize>)>::new(), Vec::new(), false);
    for (at, byte) in code.bytes().enumerate() {
        while let Some(rule) = rules.next_if(|&rule| source.start(rule) <= at) {
            match open.last_mut() {
                Some((_, rules_end)) => *rules_end = Some(source.end(rule)),
                None => {
                    has_loose_rules |=
                        owner(code, at, source).is_none_or(|(_, method)| method.is_none())
                }
            }
        }
        match byte {
            b'(' | b'[' | b'{' => open.push((at, None)),
            b')' | b']' | b'}' if let Some((start, Some(end))) = open.pop() => {
                // A bracket about part of a rule, as in `re.compile("…"), 3`, is no list.
                match owner(code, start, source).filter(|_| end <= at + 1) {
                    Some((name, method)) => {
                        lists.push(ListBracket { name, method, start: start + 1, end: at + 1 })
                    }
                    None => match open.last_mut() {
                        Some((_, rules_end)) => *rules_end = Some(end),
                        None => has_loose_rules = true,
                    },
                }
            }
            _ => {}
        }
    }
    lists.sort_by_key(|list| list.end);
    (lists, has_loose_rules)
}

/// The name that the bracket at `start` is assigned to, or the object and method that it is given to.
fn owner<'a>(
    code: &str,
    start: usize,
    source: &SourceText<'a>,
) -> Option<(&'a str, Option<&'a str>)> {
    let before = code[code.ceil_char_boundary(start.saturating_sub(REACH))..start].trim_end();
    let in_source = |name: &str| {
        let start = name.as_ptr().addr() - code.as_ptr().addr();
        source.text.get(start..start + name.len()).filter(|name| !name.is_empty())
    };
    let method = last_name(before);
    if let Some(object) = before[..before.len() - method.len()].strip_suffix('.').map(last_name)
        && !object.starts_with(char::is_uppercase)
    {
        return Some((in_source(object)?, Some(in_source(method)?)));
    }
    // As in `rules[] = new Rule[] {` and `rules: Rule[] = List.of(`.
    let is_filler = |c: char| is_name_character(c) || " \n[]<>.&!".contains(c);
    let target = before
        .trim_end_matches(is_filler)
        .strip_suffix('=')
        .filter(|_| !before.ends_with(['>', '[']))?;
    let line = target.rsplit(['\n', ';']).next()?;
    let name = last_name(line.split(['[', ':']).next()?.trim_end_matches([' ', '+']));
    let name = if line.ends_with("] ") {
        name
    } else {
        Some(last_name(line.split(':').next()?.trim_end_matches([' ', '+'])))
            .filter(|name| !name.is_empty())
            .unwrap_or(name)
    };
    Some((in_source(name)?, line.ends_with('+').then_some("push")))
}

/// Whether a name or a call stands among a list's rules, as in `[a, ...blocks, b]`.
fn has_other_members(
    code: &str,
    inside: Range<usize>,
    rules: &[ParsedRule],
    source: &SourceText,
) -> bool {
    let first = rules.partition_point(|rule| source.start(rule.extent) < inside.start);
    let own = rules[first..].iter().take_while(|rule| source.end(rule.extent) <= inside.end);
    let (mut members, mut reached) = (String::new(), inside.start);
    for rule in own {
        members += code.get(reached..source.start(rule.extent)).unwrap_or_default();
        members.push('=');
        reached = reached.max(source.end(rule.extent));
    }
    members += &code[reached..inside.end];
    let is_code =
        |member: &str| member.starts_with(char::is_alphabetic) && !member.contains(['=', ':']);
    members.split(',').any(|member| is_code(member.trim_start_matches([' ', '\t', '\n', '.', '*'])))
}

/// Whether the code after a list goes on to make another of it, or to change it.
fn is_changed_by(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t', '\n']);
    let method =
        after.strip_prefix('.').and_then(|rest| rest.split(|c| !is_name_character(c)).next());
    method.is_some_and(|method| {
        method.starts_with(char::is_alphabetic) && !is_among(method, READS_IN_ORDER)
    }) || after.starts_with("<<")
        || after.starts_with("+ ")
}

/// As in `other = rules;`, after which a change to `other` would pass unseen.
fn is_given_another_name(before: &str, after: &str) -> bool {
    let Some(target) = before.strip_suffix('=').map(str::trim_end) else { return false };
    let name = last_name(target);
    // `exports.rules = rules` only hands it on.
    let is_variable = !name.is_empty() && !target[..target.len() - name.len()].ends_with('.');
    is_variable && after.trim_start_matches(' ').starts_with([';', '\n'])
}

/// As after the name in `rules = …`, `rules += …`, `rules[3] = …` and `rules.length = …`.
fn is_assigned(after: &str) -> bool {
    let after = after.strip_prefix(".length").map_or(after, str::trim_start);
    let mut rest = &after[..after.floor_char_boundary(REACH)];
    while let Some((_, next)) = rest.strip_prefix('[').and_then(|index| index.split_once(']')) {
        rest = next.trim_start();
    }
    rest.starts_with("+=")
        || rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>")
}

fn last_name(text: &str) -> &str {
    &text[text.trim_end_matches(is_name_character).len()..]
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
