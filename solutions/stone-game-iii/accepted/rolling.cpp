// The mover gets whatever the opponent's best play leaves; only three positions are kept.
class Solution {
public:
    string stoneGameIII(vector<int>& stoneValue) {
        long long sum = 0;
        array<long long, 3> best{};
        for (auto stone = stoneValue.rbegin(); stone != stoneValue.rend(); ++stone) {
            sum += *stone;
            best = {sum - min({best[0], best[1], best[2]}), best[0], best[1]};
        }
        long long alice = best[0], bob = sum - alice;
        if (alice == bob) return "Tie";
        return alice > bob ? "Alice" : "Bob";
    }
};
