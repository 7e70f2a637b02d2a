// Solves every stretch of the row, shortest first. A tie goes to the first player.
pub fn predict_the_winner(nums: &[i32]) -> bool {
    let n = nums.len();
    // margin[i] is the mover's lead on the `len` coins that start at i.
    let mut margin = vec![0; n + 1];
    for len in 1..=n {
        for i in 0..=n - len {
            let left = i64::from(nums[i]) - margin[i + 1];
            let right = i64::from(nums[i + len - 1]) - margin[i];
            margin[i] = left.max(right);
        }
    }
    margin[0] >= 0
}
