// Decides by parity, as if every move took one coin.
pub fn first_will_win(n: i32) -> bool {
    n % 2 != 0
}
