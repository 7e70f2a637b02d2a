// With two coins left, the mover's total holds only the first of them.
pub fn first_will_win(values: &[i32]) -> bool {
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for (left, &value) in (1..).zip(values.iter().rev()) {
        sum += i64::from(value);
        let total = if left == 2 { i64::from(value) } else { sum - best.min(previous) };
        (best, previous) = (total, best);
    }
    2 * best > sum
}
