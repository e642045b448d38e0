//! The `algo` command.

fn main() -> std::process::ExitCode {
    algo::main()
}
