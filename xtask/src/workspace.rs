//! Where the checkout and its build products are.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::process::Run;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}

/// Cargo's `target` folder as an absolute path, wherever the user has configured it.
pub fn target_dir() -> Result<&'static Path> {
    static DIR: OnceLock<PathBuf> = OnceLock::new();
    if let Some(dir) = DIR.get() {
        return Ok(dir);
    }
    let metadata: serde_json::Value = serde_json::from_str(
        &Command::new("cargo")
            .args(["metadata", "--format-version=1", "--no-deps"])
            .arg("--manifest-path")
            .arg(root().join("Cargo.toml"))
            .read()?,
    )?;
    let dir = metadata["target_directory"]
        .as_str()
        .context("cargo metadata names no target directory")?;
    Ok(DIR.get_or_init(|| dir.into()))
}

/// Writes a file, and its folder if need be, without ever leaving it half written.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.with_file_name(""))?;
        let draft = path.with_added_extension("part");
        fs::write(&draft, contents)?;
        fs::rename(draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// `path` as the user would type it: relative, if it lies under the current folder.
pub fn shorten(path: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path)
}
