// Reads the parameters from standard input and prints the answer.
namespace text_layout {

inline void line(std::string& text) { std::getline(std::cin, text); }

inline void token(std::istream& words, bool& truth) { words >> std::boolalpha >> truth; }

template <class T>
void token(std::istream& words, T& value) { words >> value; }

template <class T>
void row(std::vector<T>& items) {
    std::string text;
    line(text);
    std::istringstream words(text);
    for (T item{}; token(words, item), words;) items.push_back(item);
}

template <class T>
void scalar(T& value) {
    std::vector<T> items;
    row(items);
    value = items.at(0);
}

inline std::size_t count() {
    std::size_t value;
    scalar(value);
    return value;
}

template <class T>
void list(std::vector<T>& items) {
    items.reserve(count());
    row(items);
}

inline void lines(std::vector<std::string>& items) {
    items.resize(count());
    for (std::string& item : items) line(item);
}

template <class T>
void grid(std::vector<std::vector<T>>& rows) {
    rows.resize(count());
    for (std::vector<T>& items : rows) row(items);
}

template <class T>
void print(const T& value) { std::cout << std::boolalpha << value << '\n'; }

template <class T>
void print(const std::vector<T>& items) {
    print(items.size());
    for (const T& item : items) print(item);
}

}  // namespace text_layout

int main() {
    /* call */
}
