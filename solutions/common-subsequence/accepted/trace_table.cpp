// Fills a table of lengths for every pair of suffixes, then follows it to spell one answer.
class Solution {
public:
    string longestCommon(string a, string b) {
        int n = a.size(), m = b.size();
        vector<vector<int>> length(n + 1, vector<int>(m + 1));
        for (int i = n - 1; i >= 0; i--) {
            for (int j = m - 1; j >= 0; j--) {
                length[i][j] = a[i] == b[j] ? length[i + 1][j + 1] + 1
                                            : max(length[i + 1][j], length[i][j + 1]);
            }
        }
        string common;
        for (int i = 0, j = 0; i < n && j < m;) {
            if (a[i] == b[j]) {
                common += a[i];
                i++;
                j++;
            } else if (length[i + 1][j] >= length[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return common;
    }
};
