// Tries both opening moves, but assumes that every later move takes two coins.
pub fn first_will_win(values: &[i32]) -> bool {
    [1, 2].into_iter().any(|opening| {
        let mut totals = [0, 0];
        for (i, &value) in values.iter().enumerate() {
            let turn = (i + 2 - opening) / 2;
            totals[turn % 2] += i64::from(value);
        }
        totals[0] > totals[1]
    })
}
