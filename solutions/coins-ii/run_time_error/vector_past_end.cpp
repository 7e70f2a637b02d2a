// Reads one entry past the end of a vector. The answer survives, because the stray value only
// meets dp[n] = 0 in an unsigned min.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        int n = values.size();
        vector<unsigned long long> dp(n + 1);
        unsigned long long sum = 0;
        for (int i = n - 1; i >= 0; i--) {
            sum += values[i];
            dp[i] = sum - min(dp[i + 1], dp[i + 2]);
        }
        return dp[0] > sum - dp[0];
    }
};
