//! The `dpjudge` command.

fn main() -> std::process::ExitCode {
    dpjudge::cli::main()
}
