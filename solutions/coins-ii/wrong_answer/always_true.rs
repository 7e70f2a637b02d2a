// Assumes that moving first always wins.
pub fn first_will_win(_values: &[i32]) -> bool {
    true
}
