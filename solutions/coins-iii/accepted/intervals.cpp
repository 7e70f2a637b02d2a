// margin[j] is the mover's lead on coins i..j, for each i from the right.
class Solution {
public:
    bool firstWillWin(vector<int>& values) {
        int n = values.size();
        vector<long long> margin(values.begin(), values.end());
        for (int i = n - 2; i >= 0; i--) {
            for (int j = i + 1; j < n; j++) {
                margin[j] = max(values[i] - margin[j], values[j] - margin[j - 1]);
            }
        }
        return n > 0 && margin[n - 1] > 0;
    }
};
