//! `cargo xtask`: whatever needs more than a desktop build. Each command is one module.

mod cross;
mod process;
mod targets;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Builds, emulates and measures Serigraph on microcontrollers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Targets(targets::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Targets(args) => targets::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
