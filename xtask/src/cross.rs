//! Cargo for bare-metal targets, which it obtains if they are missing.
//!
//! A target comes from `rustup target add`. Where rustup cannot download, `core` is compiled from
//! the toolchain's sources into a sysroot under `target/`, and the toolchain is left as it is.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace;

/// A bare-metal compilation target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Cortex-M0+, as in the RP2040.
    ThumbV6m,
    /// Cortex-M4F and M7F.
    ThumbV7em,
    /// Cortex-M33, as in the RP2350.
    ThumbV8m,
    /// RV32IMC, as in the ESP32-C3.
    Riscv32imc,
}

impl Target {
    pub const ALL: [Self; 4] = [
        Self::ThumbV6m,
        Self::ThumbV7em,
        Self::ThumbV8m,
        Self::Riscv32imc,
    ];

    /// The name that rustc knows it by.
    pub const fn triple(self) -> &'static str {
        match self {
            Self::ThumbV6m => "thumbv6m-none-eabi",
            Self::ThumbV7em => "thumbv7em-none-eabihf",
            Self::ThumbV8m => "thumbv8m.main-none-eabihf",
            Self::Riscv32imc => "riscv32imc-unknown-none-elf",
        }
    }

    fn libraries(self, sysroot: &Path) -> PathBuf {
        sysroot.join("lib/rustlib").join(self.triple()).join("lib")
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.triple())
    }
}

/// `cargo SUBCOMMAND --target TARGET`, ready for more arguments.
///
/// It runs at the top of the checkout and builds into [`workspace::target_dir`]. Give linker
/// arguments from a build script: setting `RUSTFLAGS` would displace the sysroot.
pub fn cargo(subcommand: &str, target: Target) -> Result<Command> {
    let mut cargo = plain_cargo(subcommand, target);
    cargo.env("CARGO_TARGET_DIR", workspace::target_dir()?);
    if let Some(sysroot) = obtain(target)? {
        // An array of JSON strings is also TOML, and keeps spaces in the path.
        let flags = serde_json::json!(["--sysroot", sysroot]);
        cargo.args(["--config", &format!("target.{target}.rustflags={flags}")]);
    }
    Ok(cargo)
}

fn plain_cargo(subcommand: &str, target: Target) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .args([subcommand, "--target", target.triple()])
        .current_dir(workspace::root())
        // These are meant for the desktop, and would override the target's own flags.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo
}

/// Makes `target` available, and returns its sysroot unless that is the toolchain's own.
pub fn obtain(target: Target) -> Result<Option<PathBuf>> {
    let toolchain = Toolchain::active()?;
    let sysroots = workspace::target_dir()?.join("sysroot");
    fs::create_dir_all(&sysroots)?;
    // Another xtask may be fetching the same target. Closing the file releases the lock.
    let lock = File::create(sysroots.join("lock"))?;
    lock.lock()?;

    if target.libraries(&toolchain.sysroot).is_dir() {
        return Ok(None);
    }
    let sysroot = sysroots.join(format!("{}-{}", toolchain.release, toolchain.commit));
    if !target.libraries(&sysroot).is_dir() {
        eprintln!("Adding the Rust target {target}");
        if rustup_adds(target) {
            return Ok(None);
        }
        eprintln!(
            "rustup could not add it; building it in {}",
            sysroot.display()
        );
        build_core(target, &toolchain, &sysroot).with_context(|| {
            format!(
                "the Rust target {target} is missing. Run `rustup target add {target}`; or, to \
                 have it built here, install Rust's sources (the `rust-src` component or \
                 package) or micromamba, which fetches them from conda-forge"
            )
        })?;
    }
    Ok(Some(sysroot))
}

fn rustup_adds(target: Target) -> bool {
    Command::new("rustup")
        .args(["target", "add", target.triple()])
        .output()
        .is_ok_and(|output| output.status.success())
}

struct Toolchain {
    sysroot: PathBuf,
    release: String,
    commit: String,
}

impl Toolchain {
    fn active() -> Result<Self> {
        let sysroot = Command::new("rustc").arg("--print=sysroot").read()?;
        let version = Command::new("rustc").arg("-vV").read()?;
        let field = |name| {
            version
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .with_context(|| format!("`rustc -vV` prints no {name}"))
        };
        Ok(Self {
            sysroot: sysroot.trim_end().into(),
            release: field("release: ")?.into(),
            commit: field("commit-hash: ")?.chars().take(9).collect(),
        })
    }

    /// The standard library's sources: the toolchain's if it has them, else a copy in `sysroot`.
    fn library_sources(&self, sysroot: &Path) -> Result<PathBuf> {
        const LIBRARY: &str = "lib/rustlib/src/rust/library";
        if self.sysroot.join(LIBRARY).is_dir() {
            return Ok(self.sysroot.join(LIBRARY));
        }
        let fetched = sysroot.join("rust-src");
        if !fetched.is_dir() {
            let scratch = tempfile::tempdir_in(sysroot)?;
            let prefix = scratch.path().join("prefix");
            Command::new("micromamba")
                .args(["create", "--yes", "--quiet", "--no-deps", "--always-copy"])
                .args([
                    "--override-channels",
                    "--channel",
                    "conda-forge",
                    "--prefix",
                ])
                .arg(&prefix)
                .arg(format!("rust-src={}", self.release))
                .read()?;
            fs::rename(prefix.join(LIBRARY), &fetched)?;
        }
        Ok(fetched)
    }
}

const EMPTY_CRATE: &str = r#"
[package]
name = "empty"
edition = "2024"
[lib]
path = "lib.rs"
[profile.release]
codegen-units = 1
[workspace]
"#;

/// Builds an empty crate with `-Zbuild-std` and keeps the libraries that it needed.
fn build_core(target: Target, toolchain: &Toolchain, sysroot: &Path) -> Result<()> {
    fs::create_dir_all(sysroot)?;
    let sources = toolchain.library_sources(sysroot)?;
    let scratch = tempfile::tempdir_in(sysroot)?;
    let scratch = scratch.path();
    fs::write(scratch.join("Cargo.toml"), EMPTY_CRATE)?;
    fs::write(scratch.join("lib.rs"), "#![no_std]")?;
    plain_cargo("build", target)
        .args(["--quiet", "--release", "--target-dir=."])
        .args([
            "-Zbuild-std=core,alloc",
            "-Zbuild-std-features=compiler-builtins-mem",
        ])
        .current_dir(scratch)
        .env("RUSTC_BOOTSTRAP", "1")
        // Link-time optimisation of the firmware reads the bitcode.
        .env("RUSTFLAGS", "-Cembed-bitcode=yes")
        // Cargo's only way to take the sources from outside the toolchain.
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", sources)
        .run()?;

    // One rename, so that an interrupted build never looks finished.
    let libraries = target.libraries(sysroot);
    fs::create_dir_all(libraries.with_file_name(""))?;
    fs::rename(
        scratch.join(target.triple()).join("release/deps"),
        libraries,
    )?;
    Ok(())
}
