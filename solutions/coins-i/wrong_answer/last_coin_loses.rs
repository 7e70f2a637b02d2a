// Solves the game in which taking the last coin loses.
pub fn first_will_win(n: i32) -> bool {
    n % 3 != 1
}
