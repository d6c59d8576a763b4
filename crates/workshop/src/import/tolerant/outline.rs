//! What stands around the rules in a language that is not parsed: code, or a slip of punctuation.

use std::{collections::HashSet, iter, sync::LazyLock};

use regex::bytes::{Regex, RegexBuilder};

use super::scan::ScannedText;
use crate::import::{
    findings::{DoubtAt, DoubtCause},
    naming,
    rule::{cause::LOST_COMMA, parsed::ParsedRule},
    source::SourceText,
};

type Pattern = LazyLock<Regex>;

/// A function, a class, a loop or a branch, as languages write them and prose does not.
static CODE: Pattern = Pattern::new(|| {
    regex(
        r#"^[\ \t]*(def|defun|fn|func|function|sub|class)\ +[A-Za-z_][\w.]*\ *([(:{<]|$)
         | ^[\ \t]*(return\b|(for|while|if|unless)\ .*(:|\{|\bdo|\bthen)\ *$)
         | (^|[;{}])[\ \t]*(if|for|foreach|while|switch)\ *\( | \bfunction\ *\(
         | \(defun\ | \(define\ \( | \blambda\b.*:
         | \)\s*\{ | \)\ *:- | (\)|[(,=]\ *\w+)\ *[=-]>\s*[^\s\d"] | (\bdo|\{)\ ?\|\w
         | ^[\ \t\d]*(?i:for\ \w+\ *= | if\ .*=.*\ then\b | end\ (function|sub|if)\b)
         | [\w)\]"]\ ?(===?|!=)\ ?[\w("]"#,
    )
});
/// Less is enough where the list itself is in a language: a keyword before any punctuation of code,
/// an arrow after parameters, or a choice between values.
static CODE_BESIDE_LIST: Pattern = Pattern::new(|| {
    regex(
        r#"(^|[^\w.])(def|fn|fun|func|function|sub|proc|class|if|unless|for|foreach|while|until|try)
           (\ +[^:=\s].*?|\ *)[({<>$"]
         | ^[\ \t]*(for\ \w+\ in\ | \w+\ ::\ .*->) | \b(while|until)\ +(true|false)\b
         | [=(,:]\ *(async\ *)?\([^()"]*\)\ *(:[^=\n]*)?=> | =\ *(async\ +)?\w+\ *=>
         | \ \?\ .*\ :\ | \ (&&|\|\|)\ "#,
    )
});
/// What comes just before the first rule of a list: `rules = [`, `rules[] = {` or `rules.push(`.
static OPENING: Pattern = Pattern::new(|| {
    regex(
        r"(?: ([\w.]+)(?:\[\w*\])*\ *(?::[^=\n]*)?=\s*[\w\ .<>&!\[\]]*[\[({]
            | ^[\ \t]*([\w.]+)\.(?:push|push_back|append|add|Add|put|set)\( ) [\s\w\[({\#/*]*\z",
    )
});
/// Something done to the list with this name.
static CHANGE: Pattern = Pattern::new(|| {
    regex(
        r"[\w.]*(?:sort|reverse|shuffle)\(\ *([\w.]+)\ *[,)]\ *[^\ =]
        | ([\w.]+)\.(?:sort|reverse|shuffle|splice|shift|unshift|push|pop|add|append|insert|remove
                      |fill|copyWithin|clear|delete|erase)
        | \bdelete\ +([\w.]+)
        | ([\w.]+?)(?:\.length|\[[^\]\n]*\])*\ *(?:\+?=[^=>]|<<)",
    )
});
/// What follows a rule, if the list has more than rules in it or is made into another.
static MORE: Pattern = Pattern::new(|| {
    regex(
        r"\A\s*,[\s\#/*]*(\.\.\.)?[A-Za-z_][\w.]+(\([^)]*\))?\s*[,\]]
        | \A[\s,\#/*]*[\])}]+\ *(\+\ |\.\w+\ *[({])",
    )
});
/// A new list made from others, which in a file with no code can only be the finished one.
static DERIVED: Pattern = Pattern::new(|| {
    regex(
        r"[\[,]\s*\.\.\.[A-Za-z_]\w\w | \.(concat|filter|slice|reverse|sort|toReversed|toSorted|map|flatMap)\w*\(",
    )
});
static PYTHON: Pattern = Pattern::new(|| regex(r"^\ *def\ .*\).*:\ *\#?\ *$"));
static STARTS_AS_PYTHON: Pattern = Pattern::new(|| {
    regex(r#"\A[\s\#"]*((def|class|import|from)\ |print\(|\w+(,\ *\w+)*(:.*)?\ *=\ *[\[({"\d])"#)
});
static NOT_PYTHON: Pattern = Pattern::new(|| {
    regex(
        r"; \ *$ | (^|[\[{,])\ *(//|/\*|--) | ^\ *(const|let|var|local|end|done|puts)\b
        | => | \ ::\ | %w | [\[(]/",
    )
});

fn regex(pattern: &str) -> Regex {
    let mut builder = RegexBuilder::new(pattern);
    builder.unicode(false).multi_line(true).ignore_whitespace(true);
    builder.build().expect("the patterns above are valid")
}

/// A file with its comments and reasons blanked out, and `"` for each byte of a string or a cell.
pub struct Outline<'a, 's> {
    bytes: Vec<u8>,
    source: &'s SourceText<'a>,
    /// The whole rules, in the order of the file.
    rules: Vec<&'s ParsedRule<'a>>,
}

impl<'a, 's> Outline<'a, 's> {
    pub fn new(scanned: &'s ScannedText<'a>, source: &'s SourceText<'a>) -> Self {
        let mut bytes = source.text.as_bytes().to_vec();
        let rules: Vec<_> = scanned.rules.iter().filter(|rule| rule.is_whole).collect();
        let comments = scanned.comments.iter().map(|comment| comment.body);
        for prose in comments.chain(rules.iter().filter_map(|rule| rule.words.reason)) {
            bytes[source.span(prose)].fill(b' ');
        }
        for string in &scanned.strings {
            let is_regex = usize::from(string.starts_with('/'));
            bytes[source.span(&string[is_regex..])].fill(b'"');
        }
        for rule in &rules {
            let cells = bytes[source.span(rule.place)].iter_mut();
            cells.filter(|byte| !b"[](){},=>\n ".contains(byte)).for_each(|byte| *byte = b'"');
        }
        Self { bytes, source, rules }
    }

    pub fn code(&self) -> Option<&'a str> {
        let beside = || CODE_BESIDE_LIST.find(&self.bytes).filter(|_| self.is_in_a_language());
        CODE.find(&self.bytes).or_else(beside).map(|found| self.source.line_at(found.end() - 1))
    }

    fn is_in_a_language(&self) -> bool {
        self.rules.iter().any(|rule| rule.extent.contains(['[', '(', '{', '"', '\'']))
    }

    /// Whether it is meant as Python. A word processor's quotes show a list that was only pasted.
    pub fn is_python(&self, unparsed: &str) -> bool {
        let has = |pattern: &Regex| pattern.is_match(&self.bytes);
        self.is_in_a_language()
            && !self.source.text.contains("```")
            && (has(&PYTHON) || has(&STARTS_AS_PYTHON) && !has(&NOT_PYTHON) && unparsed.is_ascii())
    }

    /// Why the rules as they are written may not be all that one list holds, in that order.
    pub fn doubts(&self, has_code: bool) -> Vec<DoubtAt<'a>> {
        let (source, bytes) = (self.source, &self.bytes[..]);
        let Some(first) = self.rules.first().map(|rule| source.start(rule.extent)) else {
            return Vec::new();
        };
        let (mut names, mut openings, mut changes) = (Vec::new(), HashSet::new(), Vec::new());
        let mut known = HashSet::new();
        // The gap before each rule, and the one after the last.
        let extents = || self.rules.iter().map(|rule| source.span(rule.extent));
        let starts = iter::once(0).chain(extents().map(|rule| rule.end));
        for (start, end) in starts.zip(extents().map(|rule| rule.start).chain([bytes.len()])) {
            let gap = bytes.get(start..end).unwrap_or_default();
            let more = MORE.find(gap).filter(|_| !names.is_empty());
            changes.extend(more.map(|found| start + found.end() - 1));
            if let Some(found) = OPENING.captures(gap).filter(|_| end < bytes.len())
                && let Some(name) = found.get(1).or(found.get(2))
            {
                let name = &source.text[start + name.start()..start + name.end()];
                let (is_new, is_push) = (known.insert(name.as_bytes()), found.get(2).is_some());
                names.extend(is_new.then_some(name));
                openings.extend((is_new || is_push).then(|| source.start(name)));
            }
        }
        let changed = CHANGE.captures_iter(bytes).filter_map(|found| found.iter().flatten().nth(1));
        let changed =
            changed.filter(|name| known.contains(name.as_bytes())).map(|name| name.start());
        changes.extend(changed.filter(|at| *at > first && !openings.contains(at)));
        changes.extend(DERIVED.find(bytes).filter(|_| !has_code).map(|found| found.end() - 1));
        let doubt = |at, cause| DoubtAt { place: source.line_at(at), cause };
        let several = names.get(1).filter(|_| !naming::are_numbered_parts(&names));
        let several = several.map(|name| doubt(source.start(name), DoubtCause::SeveralLists));
        changes.into_iter().map(|at| doubt(at, DoubtCause::NotFollowed)).chain(several).collect()
    }

    /// The rule at which a bracket or a comma was left out. A parser would notice much later.
    pub fn slip(&self, is_python: bool) -> Option<ParsedRule<'a>> {
        let lost = self.lost_bracket(*b"[]", is_python).or_else(|| self.lost_comma());
        let (place, detail) =
            lost.or_else(|| self.lost_bracket(*b"()", true).filter(|_| is_python))?;
        Some(ParsedRule::slip(place, &detail))
    }

    fn lost_bracket(&self, [open, close]: [u8; 2], is_python: bool) -> Option<(&'a str, String)> {
        let (source, bytes) = (self.source, &self.bytes[..]);
        let depth = |bytes: &[u8]| -> isize {
            bytes.iter().map(|&byte| isize::from(byte == open) - isize::from(byte == close)).sum()
        };
        let (first, last) = (self.rules.first()?.place, self.rules.last()?.place);
        let closers =
            bytes[source.end(last)..].iter().take_while(|it| b"])},\"# \t\n".contains(it));
        let surplus = depth(&bytes[..source.end(last) + closers.count()]).signum();
        if surplus == 0 || surplus != depth(bytes).signum() {
            return None;
        }
        let mut pairs = self.rules.windows(2).map(|pair| (pair[0].place, pair[1].place));
        let step = |a, b| depth(&bytes[source.start(a)..source.start(b).max(source.start(a))]);
        let found = pairs.find(|&(a, b)| step(a, b).signum() == surplus);
        let (unclosed, unopened) = found.or(is_python.then_some((last, first)))?;
        Some(match surplus {
            1 => (unclosed, format!("A `{}` is missing after this rule.", char::from(close))),
            _ => (unopened, format!("A `{}` is missing before this rule.", char::from(open))),
        })
    }

    fn lost_comma(&self) -> Option<(&'a str, String)> {
        let (source, bytes) = (self.source, &self.bytes[..]);
        let (mut depth, mut reached) = (0, 0);
        let pair = self.rules.windows(2).find(|pair| {
            let (rule, next) = (source.span(pair[0].extent), source.start(pair[1].extent));
            for byte in &bytes[reached.min(rule.start)..rule.start] {
                depth += isize::from(b"[({".contains(byte)) - isize::from(b"])}".contains(byte));
            }
            reached = rule.start;
            let gap = bytes.get(rule.end..next).unwrap_or(b",");
            depth > 0
                && pair.iter().all(|rule| {
                    rule.extent.starts_with(['[', '(', '{']) && rule.extent.contains(',')
                })
                && gap.iter().all(|byte| b"#/* \t\n".contains(byte))
        })?;
        let extent = pair[0].extent;
        Some((&extent[extent.floor_char_boundary(extent.len() - 1)..], LOST_COMMA.into()))
    }
}
