// Keeps the best haul so far with the latest house robbed, and with it skipped.
class Solution {
public:
    int rob(vector<int>& nums) {
        int robbed = 0, skipped = 0;
        for (int coins : nums) {
            int best = max(robbed, skipped);
            robbed = skipped + coins;
            skipped = best;
        }
        return max(robbed, skipped);
    }
};
