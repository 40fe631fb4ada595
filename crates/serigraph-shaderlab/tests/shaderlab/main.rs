//! Shader files in, materials and diagnostics out, through the public API.

mod commands;
mod errors;
mod file_order;
mod look_alikes;
mod output;
mod programs;
mod properties;
mod structure;
mod text;

use serigraph::State;
use serigraph_shaderlab::{Error, Material, Pass, Reader, Severity};

const DEFAULT: State = State::DEFAULT;

fn parse(text: impl AsRef<[u8]>) -> Result<Material, Error> {
    Reader::new().parse("test.shader", text)
}

fn file(properties: &str, subshader: &str) -> String {
    format!("Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{\n{subshader}\n}} }}")
}

fn subshader(body: &str) -> Material {
    parse(file("", body)).unwrap()
}

fn states(material: &Material) -> Vec<State> {
    material.passes().iter().map(Pass::state).collect()
}

/// The state of a pass with these commands.
fn pass(commands: &str) -> State {
    subshader(&format!("Pass {{ {commands} }}")).passes()[0].state()
}

fn notices(material: &Material, severity: Severity) -> Vec<String> {
    material
        .notices()
        .iter()
        .filter(|notice| notice.severity() == severity)
        .map(|notice| notice.summary())
        .collect()
}

/// Each of `found` must hold the matching one of `parts`.
#[track_caller]
fn assert_each_contains(found: &[String], parts: &[&str]) {
    let all_match = found.len() == parts.len()
        && found
            .iter()
            .zip(parts)
            .all(|(found, part)| found.contains(part));
    assert!(all_match, "expected {parts:#?}, found {found:#?}");
}

#[track_caller]
fn assert_warns(material: &Material, parts: &[&str]) {
    assert_each_contains(&notices(material, Severity::Warning), parts);
}

#[track_caller]
fn assert_notes(material: &Material, part: &str) {
    let notes = notices(material, Severity::Note);
    assert!(
        notes.iter().any(|note| note.contains(part)),
        "no {part:?} in {notes:#?}"
    );
}

#[track_caller]
fn assert_fails(result: Result<Material, Error>, parts: &[&str]) {
    let errors: Vec<_> = result
        .unwrap_err()
        .diagnostics()
        .iter()
        .map(|error| error.summary())
        .collect();
    assert_each_contains(&errors, parts);
}

fn recipes() -> Vec<std::path::PathBuf> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/recipes")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}
