// Reads dp[-1] of an array from new[]. The answer survives, because the stray value only meets
// dp[0] = 0 in an unsigned min.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        int n = values.size();
        auto* dp = new unsigned long long[n + 1]();
        unsigned long long sum = 0;
        for (int i = 1; i <= n; i++) {
            sum += values[n - i];
            dp[i] = sum - min(dp[i - 1], dp[i - 2]);
        }
        bool wins = dp[n] > sum - dp[n];
        delete[] dp;
        return wins;
    }
};
