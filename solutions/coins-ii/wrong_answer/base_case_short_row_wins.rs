// Assumes that the first player wins any row of up to three coins.
pub fn first_will_win(values: &[i32]) -> bool {
    if values.len() <= 3 {
        return true;
    }
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for &value in values.iter().rev() {
        sum += i64::from(value);
        (best, previous) = (sum - best.min(previous), best);
    }
    best > sum - best
}
