// Omits the parentheses in `coin - (a < b ? a : b)`, so the coin becomes part of the condition.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        int n = values.size();
        if (n <= 2) return n > 0;
        // margin[i] is the mover's lead from coin i on.
        vector<long long> margin(n);
        margin[n - 2] = values[n - 2] + values[n - 1];
        margin[n - 3] = values[n - 3] + values[n - 2] - values[n - 1];
        for (int i = n - 4; i >= 0; i--) {
            long long one = margin[i + 1];
            long long two = margin[i + 2] - values[i + 1];
            margin[i] = values[i] - one < two ? one : two;
        }
        return margin[0] > 0;
    }
};
