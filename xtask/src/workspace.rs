//! Where the checkout and its build products are.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use serde_json::Value;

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
    let metadata = metadata()?;
    let dir = metadata["target_directory"]
        .as_str()
        .context("cargo metadata names no target directory")?;
    Ok(DIR.get_or_init(|| dir.into()))
}

/// A member of the workspace.
pub struct Package {
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    pub features: Vec<String>,
    pub is_published: bool,
}

pub fn packages() -> Result<Vec<Package>> {
    let read = |package: &Value| {
        Some(Package {
            name: package["name"].as_str()?.into(),
            version: package["version"].as_str()?.into(),
            folder: Path::new(package["manifest_path"].as_str()?)
                .parent()?
                .into(),
            features: package["features"].as_object()?.keys().cloned().collect(),
            is_published: package["publish"].is_null(),
        })
    };
    let metadata = metadata()?;
    let packages = metadata["packages"]
        .as_array()
        .and_then(|all| all.iter().map(read).collect());
    packages.context("cargo metadata lists no packages")
}

fn metadata() -> Result<Value> {
    let mut cargo = Command::new("cargo");
    cargo.args([
        "metadata",
        "--format-version=1",
        "--no-deps",
        "--manifest-path",
    ]);
    Ok(serde_json::from_str(
        &cargo.arg(root().join("Cargo.toml")).read()?,
    )?)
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
