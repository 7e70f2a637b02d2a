// Counts a tie as a win.
pub fn first_will_win(values: &[i32]) -> bool {
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for &value in values.iter().rev() {
        sum += i64::from(value);
        (best, previous) = (sum - best.min(previous), best);
    }
    best >= sum - best
}
