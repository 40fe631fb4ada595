//! Cargo for bare-metal targets, which it obtains if they are missing.
//!
//! A target comes from `rustup target add`. Where rustup cannot download, `core` is compiled from
//! the toolchain's sources into a sysroot under `target/`, and the toolchain is left as it is.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
pub use serigraph_firmware::Target;

use crate::process::Run;
use crate::workspace;

fn libraries(target: Target, sysroot: &Path) -> PathBuf {
    sysroot.join(format!("lib/rustlib/{target}/lib"))
}

/// `cargo SUBCOMMAND --target TARGET`, ready for more arguments.
///
/// It runs at the top of the checkout and builds into [`workspace::target_dir`]. Give linker
/// arguments from a build script: setting `RUSTFLAGS` would displace the sysroot.
pub fn cargo(subcommand: &str, target: Target) -> Result<Command> {
    let mut cargo = plain_cargo(subcommand, target);
    cargo.env("CARGO_TARGET_DIR", workspace::target_dir()?);
    cargo.args(sysroot_arguments(target)?);
    Ok(cargo)
}

/// [`cargo`] for every crate of `crates/` that declares `no_std`.
pub fn for_libraries(subcommand: &str, target: Target) -> Result<Command> {
    let mut cargo = cargo(subcommand, target)?;
    cargo.args(["--quiet", "--release"]);
    for entry in fs::read_dir(workspace::root().join("crates"))? {
        let entry = entry?;
        let source = fs::read_to_string(entry.path().join("src/lib.rs")).unwrap_or_default();
        if source
            .lines()
            .any(|line| line.starts_with("#![") && line.contains("no_std"))
        {
            cargo.arg("--package").arg(entry.file_name());
        }
    }
    Ok(cargo)
}

/// Obtains `target`, and returns what Cargo needs to find it. With rustup's, that is nothing.
pub fn sysroot_arguments(target: Target) -> Result<Vec<String>> {
    let setting = obtain(target)?.map(|sysroot| format!("target.{target}.{}", rustflags(&sysroot)));
    Ok(setting.map_or(Vec::new(), |setting| vec!["--config".to_owned(), setting]))
}

/// The line of a Cargo configuration that selects `sysroot`.
pub fn rustflags(sysroot: &Path) -> String {
    // An array of JSON strings is also TOML, and keeps spaces in the path.
    format!("rustflags={}", serde_json::json!(["--sysroot", sysroot]))
}

/// The folder that `serigraph` builds firmware in. Cargo runs below it, and so reads the
/// configuration that [`obtain`] leaves there.
pub fn firmware_cache() -> Result<PathBuf> {
    Ok(workspace::target_dir()?.join("firmware-cache"))
}

/// Flags from the environment are meant for the desktop, and would override the target's own.
pub fn remove_desktop_flags(command: &mut Command) {
    command
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
}

fn plain_cargo(subcommand: &str, target: Target) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .args([subcommand, "--target", target.triple()])
        .current_dir(workspace::root());
    remove_desktop_flags(&mut cargo);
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

    let sysroot = sysroots.join(format!("{}-{}", toolchain.release, toolchain.commit));
    let in_toolchain = |target| libraries(target, &toolchain.sysroot).is_dir();
    let is_built = |target| !in_toolchain(target) && libraries(target, &sysroot).is_dir();
    if !in_toolchain(target) && !is_built(target) {
        eprintln!("Adding the Rust target {target}");
        if !rustup_adds(target) {
            eprintln!(
                "rustup could not add it; building it in {}",
                sysroot.display()
            );
            build_core(target, &toolchain, &sysroot).with_context(|| {
                format!(
                    "the Rust target {target} is missing. Run `rustup target add {target}`; or, \
                     to have it built here, install Rust's sources (the `rust-src` component or \
                     package) or micromamba, which fetches them from conda-forge"
                )
            })?;
        }
    }

    let built = Target::ALL.into_iter().filter(|&target| is_built(target));
    let tables = built.map(|target| format!("[target.{target}]\n{}\n", rustflags(&sysroot)));
    let config = firmware_cache()?.join(".cargo/config.toml");
    workspace::replace(&config, String::from_iter(tables).as_bytes())?;
    Ok(is_built(target).then_some(sysroot))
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
    let folder = libraries(target, sysroot);
    fs::create_dir_all(folder.with_file_name(""))?;
    fs::rename(scratch.join(target.triple()).join("release/deps"), folder)?;
    Ok(())
}
