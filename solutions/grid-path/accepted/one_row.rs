// cost[j] is the cheapest way to reach column j of the latest row.
impl Solution {
    pub fn min_path_sum(grid: Vec<Vec<i32>>) -> i32 {
        let mut cost = vec![i32::MAX; grid[0].len()];
        cost[0] = 0;
        for row in &grid {
            let mut left = i32::MAX;
            for (above, &cell) in cost.iter_mut().zip(row) {
                left = cell + left.min(*above);
                *above = left;
            }
        }
        cost[cost.len() - 1]
    }
}
