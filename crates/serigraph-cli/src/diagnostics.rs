//! Shows what reading and compiling a shader have to say, on stderr.

use std::collections::HashSet;

use anyhow::anyhow;
use serigraph_shaderlab::{Diagnostic, Error};

/// Parts and objects that share a shader repeat its notices, and each is shown once.
pub fn show<'a>(notices: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut shown = HashSet::new();
    for notice in notices
        .into_iter()
        .filter(|notice| shown.insert(notice.summary()))
    {
        eprintln!("{notice}\n");
    }
}

/// Shows errors with their source lines, and gives one line that the viewer's window can show too.
pub fn of_shader(error: Error) -> anyhow::Error {
    let all = error.diagnostics();
    if all.len() > 1 || all[0].position().is_some() {
        eprintln!("{error}\n");
    }
    anyhow!("{}", all[0].summary())
}

pub fn of_scene(error: serigraph_scene::Error) -> anyhow::Error {
    match error {
        serigraph_scene::Error::Shader(error) => of_shader(error),
        // The viewer watches the files that this names.
        serigraph_scene::Error::Model(error) => error.into(),
        other => other.into(),
    }
}
