//! `cargo xtask`: whatever needs more than a desktop build. Each command is one module.

mod bench;
mod boards;
mod build_embedded;
mod check_boards;
mod check_install;
mod command_line;
mod conform;
mod cross;
mod emulate;
mod firmware;
mod flash;
mod lint;
mod new;
mod process;
mod symbols;
mod targets;
mod test_inspect;
mod test_view;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Builds, emulates and measures Serigraph on microcontrollers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Boards(boards::Args),
    BuildEmbedded(build_embedded::Args),
    Flash(flash::Args),
    Emulate(emulate::Args),
    New(new::Args),
    CheckBoards(check_boards::Args),
    CheckInstall(check_install::Args),
    Lint(lint::Args),
    BenchDesktop(bench::desktop::Args),
    BenchGrowth(bench::growth::Args),
    BenchMcu(bench::mcu::Args),
    Conform(conform::Args),
    Targets(targets::Args),
    TestInspect(test_inspect::Args),
    TestView(test_view::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Boards(args) => boards::run(&args),
        Task::BuildEmbedded(args) => build_embedded::run(&args),
        Task::Flash(args) => flash::run(&args),
        Task::Emulate(args) => emulate::run(&args),
        Task::New(args) => new::run(&args),
        Task::CheckBoards(args) => check_boards::run(&args),
        Task::CheckInstall(args) => check_install::run(&args),
        Task::Lint(args) => lint::run(&args),
        Task::BenchDesktop(args) => bench::desktop::run(&args),
        Task::BenchGrowth(args) => bench::growth::run(&args),
        Task::BenchMcu(args) => bench::mcu::run(&args),
        Task::Conform(args) => conform::run(&args),
        Task::Targets(args) => targets::run(&args),
        Task::TestInspect(args) => test_inspect::run(&args),
        Task::TestView(args) => test_view::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
