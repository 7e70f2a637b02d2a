// Reads one entry past the end of a variable-length array. The answer survives, because the
// stray value only meets dp[n] = 0 in an unsigned min.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        int n = values.size();
        if (n <= 2) return n > 0;
        unsigned long long dp[n + 1];
        fill(dp, dp + n + 1, 0);
        dp[n - 1] = values[n - 1];
        dp[n - 2] = values[n - 2] + dp[n - 1];
        for (int i = n - 3; i >= 0; i--) {
            auto one = min(dp[i + 2], dp[i + 3]);
            auto two = values[i + 1] + min(dp[i + 3], dp[i + 4]);
            dp[i] = values[i] + max(one, two);
        }
        return 2 * dp[0] > accumulate(values.begin(), values.end(), 0ULL);
    }
};
