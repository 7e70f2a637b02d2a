// Keeps scores in 16 bits, so large totals wrap around.
pub fn first_will_win(values: &[i32]) -> bool {
    let (first, total) = wrapped_totals(values, 16);
    first > wrap(total - first, 16)
}

/// What a signed integer of `bits` bits (1 to 64) holds after `score` is stored in it.
pub fn wrap(score: i64, bits: u32) -> i64 {
    let spare = i64::BITS - bits;
    (score << spare) >> spare
}

/// The first player's total and the row's total, with every stored value wrapped to `bits` bits.
pub fn wrapped_totals(values: &[i32], bits: u32) -> (i64, i64) {
    let (mut sum, mut best, mut previous) = (0_i64, 0_i64, 0_i64);
    for &value in values.iter().rev() {
        sum = wrap(sum + i64::from(value), bits);
        (best, previous) = (wrap(sum - best.min(previous), bits), best);
    }
    (best, sum)
}

/// The first player's lead, by the recurrence on margins, with every stored lead wrapped.
pub fn wrapped_lead(values: &[i32], bits: u32) -> i64 {
    let (mut lead, mut previous, mut next_coin) = (0_i64, 0_i64, 0_i64);
    for coin in values.iter().rev().map(|&value| i64::from(value)) {
        (lead, previous, next_coin) = (wrap(coin + (-lead).max(next_coin - previous), bits), lead, coin);
    }
    lead
}
