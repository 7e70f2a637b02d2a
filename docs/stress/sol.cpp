#include <bits/stdc++.h>
using namespace std;

// The length of the longest strictly increasing subsequence. One call in here is the wrong one.
int main() {
    int n;
    cin >> n;
    vector<int> ends;
    for (int i = 0; i < n; i++) {
        int a;
        cin >> a;
        auto place = upper_bound(ends.begin(), ends.end(), a);
        if (place == ends.end()) ends.push_back(a);
        else *place = a;
    }
    cout << ends.size() << "\n";
}
