// The brute force for stressed: tries every line of play.
#include <algorithm>
#include <cstdio>
#include <vector>

static long long margin(const int* coins, int left) {
    if (left < 2) return left == 1 ? coins[0] : 0;
    return coins[0] + std::max(-margin(coins + 1, left - 1), coins[1] - margin(coins + 2, left - 2));
}

int main() {
    int length = 0;
    if (std::scanf("%d", &length) != 1) return 1;
    std::vector<int> coins(length);
    for (int& coin : coins) {
        if (std::scanf("%d", &coin) != 1) return 1;
    }
    std::puts(margin(coins.data(), length) > 0 ? "true" : "false");
}
