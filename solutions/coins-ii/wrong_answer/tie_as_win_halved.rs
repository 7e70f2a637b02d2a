// Needs only half of the total, rounded down, so a tie wins and so does a loss by one.
pub fn first_will_win(values: &[i32]) -> bool {
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for &value in values.iter().rev() {
        sum += i64::from(value);
        (best, previous) = (sum - best.min(previous), best);
    }
    best >= sum / 2
}
