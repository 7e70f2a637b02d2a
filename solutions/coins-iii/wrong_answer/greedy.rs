// Each player takes the larger end, without looking at what that uncovers.
pub fn first_will_win(values: &[i32]) -> bool {
    let mut totals = [0, 0];
    let mut row = values;
    for turn in 0..values.len() {
        let last = row.len() - 1;
        let (taken, rest) = if row[0] >= row[last] {
            (row[0], &row[1..])
        } else {
            (row[last], &row[..last])
        };
        totals[turn % 2] += i64::from(taken);
        row = rest;
    }
    totals[0] > totals[1]
}
