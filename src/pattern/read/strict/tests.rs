use super::*;
use crate::pattern::{built_in, write};

#[test]
fn the_built_in_rulebooks_are_written_and_read_back() {
    for (name, _, rulebook) in built_in::all() {
        let again = strict(&write::text(&rulebook)).unwrap();
        assert_eq!(again.rules(), write::renumbered(&rulebook).rules(), "{name}");
    }
}
