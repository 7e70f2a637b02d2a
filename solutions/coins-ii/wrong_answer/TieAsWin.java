// Counts a tie as a win.
class Solution {
    public boolean firstWillWin(int[] values) {
        long sum = 0;
        long best = 0;
        long previous = 0;
        for (int i = values.length - 1; i >= 0; i--) {
            sum += values[i];
            long next = sum - Math.min(best, previous);
            previous = best;
            best = next;
        }
        return best >= sum - best;
    }
}
