// fewest[a] is the fewest coins that pay a.
class Solution {
public:
    int coinChange(vector<int>& coins, int amount) {
        // Every coin is worth at least 1, so no real answer is this large.
        const int impossible = amount + 1;
        vector<int> fewest(amount + 1, impossible);
        fewest[0] = 0;
        for (int coin : coins) {
            for (int a = coin; a <= amount; a++) {
                fewest[a] = min(fewest[a], fewest[a - coin] + 1);
            }
        }
        return fewest[amount] == impossible ? -1 : fewest[amount];
    }
};
