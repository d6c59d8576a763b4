//! The header of a table, and the fields of the rows under it.

use crate::import::{
    keyboard::fold,
    rule::{
        key::{LONGEST_KEY, role},
        token::Role,
    },
};

/// The columns of a table.
pub struct TableHeader {
    separator: char,
    /// `None` for a column that has no part in a rule.
    columns: Vec<Option<Role>>,
}

impl TableHeader {
    const MAX_COLUMNS: usize = 64;

    /// The header that `line` is, if it names a column for the move and does not look like code.
    pub fn of(line: &str) -> Option<Self> {
        let is_code = line.contains(['=', '[', '{', '\'']) || line.contains("return ");
        if is_code || line.len() > Self::MAX_COLUMNS * LONGEST_KEY {
            return None;
        }
        let count = |&separator: &char| line.matches(separator).count();
        let separator = [',', ';', '|', '\t'].into_iter().max_by_key(count)?;
        let keys: Vec<_> = fields(line, separator).map(|key| unquoted(key.trim())).collect();
        let is_heading = |key: &&str| {
            let is_cells = key.chars().all(|c| "XOxo0_.-?* ".contains(c))
                && (key.len() > 2 || key.contains(['_', '.', '?', '*']));
            key.split_whitespace().count() <= 4 && !is_cells
        };
        if keys.iter().filter(|key| !key.is_empty()).count() < 2 || !keys.iter().all(is_heading) {
            return None;
        }
        let roles: Vec<_> = keys.iter().map(|key| role(key)).collect();
        let has_nine = roles.iter().filter(|role| matches!(role, Role::Cell(_))).count() == 9;
        let column = |&role: &Role| match role {
            Role::Unknown | Role::Label if has_nine => None,
            Role::Unknown => Some(Role::Aside),
            _ => Some(role),
        };
        roles
            .contains(&Role::Move)
            .then(|| Self { separator, columns: roles.iter().map(column).collect() })
    }

    /// The fields of `line` with their roles, if it has the look of a row of this table.
    pub fn row<'a>(&self, line: &'a str) -> Option<Vec<(&'a str, Role)>> {
        let fields: Vec<_> = fields(line, self.separator).take(Self::MAX_COLUMNS + 1).collect();
        let mut row: Vec<_> = fields.iter().copied().zip(self.columns.iter().copied()).collect();
        let is_prose = |role: &Option<Role>| matches!(role, Some(Role::Name | Role::Reason));
        if fields.iter().skip(row.len()).any(|extra| !extra.trim().is_empty()) {
            // Only a last column of prose may hold the separator without quotes.
            let (field, _) = row.last_mut().filter(|(_, role)| is_prose(role))?;
            *field = &line[field.as_ptr().addr() - line.as_ptr().addr()..];
        }
        let is_code = |(field, role): &(&str, Option<Role>)| {
            role.is_some()
                && !is_prose(role)
                && unquoted(field.trim()) == field.trim()
                && field.contains(['[', '(', '{'])
        };
        let reaches_the_move = row.iter().any(|(_, role)| *role == Some(Role::Move));
        (fields.len() > 1 && reaches_the_move && !row.iter().any(is_code))
            .then(|| row.into_iter().filter_map(|(field, role)| Some((field, role?))).collect())
    }
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    })
}

pub fn unquoted(field: &str) -> &str {
    let is_quote = |c| fold(c) == '"';
    field.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)).unwrap_or(field)
}
