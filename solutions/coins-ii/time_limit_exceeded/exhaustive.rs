// Plain minimax: plays out every game. Always right, but it solves the same positions again and
// again, so the work grows like the Fibonacci numbers, about 1.6 times per coin.
impl Solution {
    pub fn first_will_win(values: Vec<i32>) -> bool {
        Self::margin(&values) > 0
    }

    // The mover's total minus the opponent's. After a move the roles swap, hence the subtraction.
    fn margin(row: &[i32]) -> i64 {
        match *row {
            [] => 0,
            [last] => i64::from(last),
            [a, b, ..] => {
                let take_one = i64::from(a) - Self::margin(&row[1..]);
                let take_two = i64::from(a) + i64::from(b) - Self::margin(&row[2..]);
                take_one.max(take_two)
            }
        }
    }
}
