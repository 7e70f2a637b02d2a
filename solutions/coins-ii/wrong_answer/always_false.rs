// Never lets the first player win, like a template left unfilled.
pub fn first_will_win(_values: &[i32]) -> bool {
    false
}
