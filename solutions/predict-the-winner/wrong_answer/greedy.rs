// Each player takes the larger end, without looking at what that uncovers.
pub fn predict_the_winner(nums: &[i32]) -> bool {
    let mut totals = [0, 0];
    let mut row = nums;
    for turn in 0..nums.len() {
        let last = row.len() - 1;
        let (taken, rest) = if row[0] >= row[last] {
            (row[0], &row[1..])
        } else {
            (row[last], &row[..last])
        };
        totals[turn % 2] += i64::from(taken);
        row = rest;
    }
    totals[0] >= totals[1]
}
