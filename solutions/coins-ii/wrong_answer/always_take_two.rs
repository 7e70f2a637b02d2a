// Assumes that both players always take two coins.
pub fn first_will_win(values: &[i32]) -> bool {
    let mut totals = [0, 0];
    for (i, &value) in values.iter().enumerate() {
        totals[i / 2 % 2] += i64::from(value);
    }
    totals[0] > totals[1]
}
