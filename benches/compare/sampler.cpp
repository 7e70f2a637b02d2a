// The generator for stressed: one uniformly random row for the seed in its argument.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937_64 random(argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 0);
    const int length = int(random() % LONGEST_ROW) + 1;
    std::printf("%d\n", length);
    for (int coin = 0; coin < length; coin++) std::printf("%d ", int(random() % LARGEST_VALUE) + 1);
    std::printf("\n");
}
