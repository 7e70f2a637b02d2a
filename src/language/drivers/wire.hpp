// Decodes arguments and encodes answers. It comes before the submission, out of reach of its macros.
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dpjudge {

struct Io {
    const int* input;
    void (*output)(int);
};

// `lengths` is how many lengths come before an atom, and `wide` whether it takes two words.
template <class T>
std::enable_if_t<std::is_scalar_v<T>> take(Io& io, bool wide, int lengths, T& value) {
    // One length is left over where a `char` stands for a one-letter string.
    const int words = lengths > 0 ? *io.input++ : 1 + wide;
    value = wide ? T((unsigned long long)io.input[1] << 32 | (unsigned)io.input[0]) : T(io.input[0]);
    io.input += words;
}

inline void take(Io& io, bool, int, std::string& text) {
    text.assign(io.input + 1, io.input + 1 + *io.input);
    io.input += 1 + text.size();
}

template <class T>
auto take(Io& io, bool wide, int lengths, T& items) -> decltype(items.clear());

// The capacity is exact, so that reading just past the end is caught.
template <class T>
void take(Io& io, bool wide, int lengths, std::vector<T>& items) {
    const int count = *io.input++;
    if constexpr (std::is_arithmetic_v<T>) {
        if (!wide && lengths == 1) {
            std::vector<T>(io.input, io.input + count).swap(items);
            io.input += count;
            return;
        }
    }
    std::vector<T>(count).swap(items);
    for (int index = 0; index < count; index++) {
        T item;
        take(io, wide, lengths - 1, item);
        items[index] = std::move(item);
    }
}

// Any other container, such as a deque or a set.
template <class T>
auto take(Io& io, bool wide, int lengths, T& items) -> decltype(items.clear()) {
    std::vector<typename T::value_type> row;
    take(io, wide, lengths, row);
    items = T(row.begin(), row.end());
}

inline void put(Io& io, bool wide, long long atom) {
    io.output(int(atom));
    if (wide) io.output(int(atom >> 32));
}

inline void put(Io& io, bool, std::string_view text) {
    io.output(int(text.size()));
    for (unsigned char byte : text) io.output(byte);
}

template <class T, class = typename T::value_type>
std::enable_if_t<!std::is_convertible_v<T, std::string_view>> put(Io& io, bool wide, const T& items) {
    io.output(int(items.size()));
    for (const auto& item : items) put(io, wide, item);
}

}  // namespace dpjudge
