// Loads a submission's shared object and speaks the worker's side of the protocol for it.
// DPJUDGE_MODE is function, program or once, and DPJUDGE_SOLVER is the object's path.
#include <cxxabi.h>
#include <dlfcn.h>
#include <unistd.h>

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

enum Tag { READY = 0x44504a00, ANSWERS, MALFORMED, REJECTED = READY + 6, EXITED, STARTED, COUNTS = READY + 10 };

// The same layout as in wire.hpp.
struct Io {
    const int* input;
    void (*output)(int);
    void (*refuse)(const char*);
};

std::string mode;
// The program's name, its argument if it has one, and a null.
std::vector<char*> arguments;
std::vector<int> answers;
std::string refused;
std::vector<int> counts;
int most_steps = 0;
// What the present run of a program has asked to be called at its end, each with its argument.
std::vector<std::pair<void (*)(void*), void*>> at_exit;
std::jmp_buf end_of_main;
bool inside_main = false;
int exit_status = 0;

void receive(void* buffer, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(3, static_cast<char*>(buffer) + done, size - done);
        if (count <= 0) _exit(0);
        done += count;
    }
}

void reply(Tag tag, int count, const void* payload = "", size_t size = 0) {
    if (!counts.empty() && tag != READY && tag != STARTED && tag != COUNTS) {
        reply(COUNTS, 0, counts.data(), counts.size() * sizeof(int));
        counts.assign(counts.size(), 0);
    }
    const int header[] = {tag, count, int(size)};
    std::string frame(reinterpret_cast<const char*>(header), sizeof header);
    if (size > 0) frame.append(static_cast<const char*>(payload), size);
    if (write(4, frame.data(), frame.size()) < 0) _exit(0);
}

[[noreturn]] void reject(std::string cause) {
    const std::string marker = "undefined symbol: ";
    const size_t start = cause.find(marker);
    if (start != std::string::npos) {
        const std::string symbol = cause.substr(start + marker.size());
        const char* name = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
        cause = "undefined reference to " + (name ? name : symbol);
        reply(REJECTED, 0, cause.data(), cause.size());
    }
    std::cerr << "dpjudge: " << cause << "\n";
    _exit(1);
}

void* find(const char* path, const char* name, void*& library) {
    library = dlopen(path, RTLD_NOW);
    void* symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol) reject(dlerror());
    return symbol;
}

void serve_function(const char* path) {
    void* library;
    const auto call = reinterpret_cast<void (*)(Io&)>(find(path, "dpjudge_call", library));
    reply(READY, 0);
    for (std::vector<int> words;;) {
        int header[3];
        receive(header, sizeof header);
        words.resize(header[2] + 1);
        receive(words.data(), header[2] * sizeof(int));
        Io io{words.data(), [](int word) { answers.push_back(word); }, [](const char* answer) { refused = answer; }};
        const int group = header[1] ? 1 : header[0];
        refused.clear();
        for (int done = 0; done < header[0] && refused.empty(); done += group) {
            for (int index = 0; index < group && refused.empty(); index++) call(io);
            if (refused.empty()) reply(ANSWERS, group, answers.data(), answers.size() * sizeof(int));
            else reply(MALFORMED, 0, refused.data(), refused.size());
            answers.clear();
        }
    }
}

int run_main(const char* path, void*& library) {
    const auto start = reinterpret_cast<int (*)(int, char**)>(find(path, "main", library));
    inside_main = true;
    if (setjmp(end_of_main) == 0) exit_status = start(int(arguments.size()) - 1, arguments.data());
    inside_main = false;
    return exit_status;
}

// Loading the object afresh gives each case clean globals.
void serve_program(const char* path) {
    std::ios input_format(nullptr), output_format(nullptr);
    input_format.copyfmt(std::cin);
    output_format.copyfmt(std::cout);
    reply(READY, 0);
    for (;;) {
        int header[3];
        receive(header, sizeof header);
        unsigned word = 0;
        if (header[2] > 0) receive(&word, sizeof word);
        std::string argument = std::to_string(word);
        arguments = {arguments[0], nullptr};
        if (header[2] > 0) arguments.insert(arguments.begin() + 1, argument.data());
        void* library;
        const int status = run_main(path, library);
        // The streams may have been given buffers that belong to the object.
        static char buffers[2][BUFSIZ];
        std::fflush(stdin);
        std::setvbuf(stdin, buffers[0], _IOFBF, BUFSIZ);
        std::setvbuf(stdout, buffers[1], _IOFBF, BUFSIZ);
        while (!at_exit.empty()) {
            const auto [function, subject] = at_exit.back();
            at_exit.pop_back();
            function(subject);
        }
        dlclose(library);
        std::fflush(stdout);
        std::clearerr(stdin);
        std::srand(1);
        std::cin.clear();
        std::cin.copyfmt(input_format);
        std::cout.clear();
        std::cout.copyfmt(output_format);
        // If it could not be unloaded, the harness falls back on a process for each case.
        if (dlopen(path, RTLD_NOW | RTLD_NOLOAD)) _exit(1);
        reply(EXITED, status & 0xff);
    }
}

}  // namespace

// A copy with counters calls this as it enters each block.
extern "C" void dpjudge_tick(int block) {
    if (++counts[block] <= most_steps) return;
    reply(COUNTS, 0, counts.data(), counts.size() * sizeof(int));
    _exit(1);
}

// The submission is linked so that each of these stands in for the function that it is named after.
extern "C" void __wrap_exit(int status) {
    if (mode == "function") {
        // Aborting makes the sanitiser print the line that called.
        std::cerr << "dpjudge: called exit(" << status << ") without answering\n";
        std::abort();
    }
    if (mode == "once" || !inside_main) std::exit(status);
    exit_status = status;
    std::longjmp(end_of_main, 1);
}

// The sanitiser adds an entry of its own to libc's list with each of these, and never takes it off,
// so each case would be slower than the last.
extern "C" int __wrap___cxa_atexit(void (*function)(void*), void* subject, void* library) {
    if (mode != "program") return abi::__cxa_atexit(function, subject, library);
    at_exit.emplace_back(function, subject);
    return 0;
}

extern "C" int __wrap_fclose(FILE* file) {
    return mode == "program" && (file == stdin || file == stdout) ? std::fflush(file) : std::fclose(file);
}

// Unsynchronised streams keep buffers that cannot be emptied between cases.
extern "C" bool __wrap__ZNSt8ios_base15sync_with_stdioEb(bool sync) {
    return mode == "program" || std::ios::sync_with_stdio(sync);
}

int main(int count, char** own_arguments) {
    const char* path = std::getenv("DPJUDGE_SOLVER");
    const char* given_mode = std::getenv("DPJUDGE_MODE");
    if (!path || !given_mode) return 2;
    mode = given_mode;
    if (const char* blocks = std::getenv("DPJUDGE_BLOCKS")) counts.resize(std::atoi(blocks));
    if (const char* most = std::getenv("DPJUDGE_MOST_STEPS")) most_steps = std::atoi(most);
    arguments.assign(own_arguments, own_arguments + count + 1);
    reply(STARTED, 0);
    if (mode == "function") serve_function(path);
    if (mode == "program") serve_program(path);
    void* library;
    return run_main(path, library);
}
