// Uses sum - max instead of sum - min, so each move leaves the opponent the better position.
pub fn first_will_win(values: &[i32]) -> bool {
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for &value in values.iter().rev() {
        sum += i64::from(value);
        (best, previous) = (sum - best.max(previous), best);
    }
    best > sum - best
}
