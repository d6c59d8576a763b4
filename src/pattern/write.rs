pub fn text(_: &super::Rulebook) -> String {
    String::new()
}
