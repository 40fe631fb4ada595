//! Draws conformance cases through Serigraph's public API and compares the results with Mesa's.
//!
//! The README beside this crate describes the cases and their tolerances.

mod buffers;
mod case;
mod render;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use buffers::{Buffers, Expected};
use case::Case;

/// Render a folder of conformance cases, and compare the results with Mesa's
#[derive(Parser)]
struct Args {
    cases: PathBuf,
    out: PathBuf,
}

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(Args { cases, out }: &Args) -> Result<ExitCode> {
    let names = names(cases)?;
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    ensure!(
        cases.canonicalize()? != out.canonicalize()?,
        "the results would overwrite Mesa's in {}; name another folder for them",
        cases.display()
    );
    let comparing = names.iter().any(|name| Expected::exists(cases, name));

    let mut failed = 0;
    for name in &names {
        let actual = draw(cases, name)?;
        if comparing {
            let faults = Expected::load(cases, name)?.faults(&actual);
            faults
                .iter()
                .for_each(|fault| println!("FAIL {name} {fault}"));
            failed += usize::from(!faults.is_empty());
        }
        actual.save(out, name)?;
    }
    if comparing {
        println!("{} passed, {failed} failed", names.len() - failed);
    } else {
        println!(
            "{} drawn, none compared: {} holds no expected results",
            names.len(),
            cases.display()
        );
    }
    Ok(if failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// The cases in `folder`, sorted.
fn names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let file = entry?.file_name();
        names.extend(
            file.to_string_lossy()
                .strip_suffix(".json")
                .map(String::from),
        );
    }
    ensure!(!names.is_empty(), "no cases in {}", folder.display());
    names.sort();
    Ok(names)
}

fn draw(folder: &Path, name: &str) -> Result<Buffers> {
    let file = folder.join(format!("{name}.json"));
    (Case::load(&file).and_then(|case| render::render(&case)))
        .with_context(|| format!("cannot draw {}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_matches_mesa() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
        let mut faults = Vec::new();
        for name in names(&folder).unwrap() {
            let expected = Expected::load(&folder, &name).unwrap();
            let found = expected.faults(&draw(&folder, &name).unwrap());
            faults.extend(found.iter().map(|fault| format!("{name} {fault}")));
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
