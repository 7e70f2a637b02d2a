// Walks back from the last coin; the mover gets whatever the opponent's best play leaves.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        long long sum = 0, best = 0, previous = 0;
        for (auto coin = values.rbegin(); coin != values.rend(); ++coin) {
            sum += *coin;
            long long next = sum - min(best, previous);
            previous = best;
            best = next;
        }
        return best > sum - best;
    }
};
