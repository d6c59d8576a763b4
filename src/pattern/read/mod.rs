pub fn strict(_: &str) -> Result<super::Rulebook, ()> {
    Err(())
}
