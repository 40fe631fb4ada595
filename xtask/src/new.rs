//! `cargo xtask new`: writes a firmware project of the user's own, from `firmware/template`.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use serigraph_boards::{Board, Chip};

use crate::firmware::Program;
use crate::{boards, cross, flash, workspace};

/// Start a firmware project of your own
#[derive(clap::Args)]
pub struct Args {
    /// The board that it is for
    #[arg(long, value_name = "NAME", value_parser = boards::parser())]
    board: &'static Board,
    /// A new or empty folder, anywhere
    dir: PathBuf,
}

const TEMPLATES: [(&str, &str); 7] = [
    (
        "Cargo.toml",
        include_str!("../../firmware/template/Cargo.toml.in"),
    ),
    (
        ".cargo/config.toml",
        include_str!("../../firmware/template/config.toml.in"),
    ),
    (".gitignore", "/target\n"),
    (
        "README.md",
        include_str!("../../firmware/template/README.md.in"),
    ),
    (
        "build.rs",
        include_str!("../../firmware/template/build.rs.in"),
    ),
    (
        "src/main.rs",
        include_str!("../../firmware/template/main.rs.in"),
    ),
    (
        "src/scene.rs",
        include_str!("../../firmware/template/scene.rs"),
    ),
];

pub fn run(args: &Args) -> Result<()> {
    create(args.board, &args.dir)?;
    println!(
        "Created {}. Put your model in its `model` folder, and flash with `cargo run --release`.",
        args.dir.display()
    );
    Ok(())
}

/// Writes the project and returns the name of its package.
pub fn create(board: &Board, dir: &Path) -> Result<String> {
    ensure!(
        !dir.exists()
            || dir
                .read_dir()
                .is_ok_and(|mut entries| entries.next().is_none()),
        "{} exists, and is not an empty folder",
        dir.display()
    );
    let name = package_name(&path::absolute(dir)?);
    let mut values = values(board)?;
    values.push(("name", name.clone()));
    for (file, template) in TEMPLATES {
        workspace::replace(&dir.join(file), fill(template, &values)?.as_bytes())?;
    }

    let ours = |file: &str| fs::read(workspace::root().join(file));
    // Starts from the versions that the checkout's firmware is built with.
    let lock = format!("firmware/{}/Cargo.lock", Program::of(board.chip).folder());
    let torus = [
        b"mtllib torus.mtl\nusemtl skin\n",
        &ours("benches/workloads/torus.obj")?[..],
    ]
    .concat();
    for (file, contents) in [
        ("Cargo.lock", ours(&lock)?),
        ("model/torus.obj", torus),
        (
            "model/torus.mtl",
            b"newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n".to_vec(),
        ),
        ("model/skin.png", ours("benches/workloads/texture.png")?),
    ] {
        workspace::replace(&dir.join(file), &contents)?;
    }
    Ok(name)
}

fn values(board: &Board) -> Result<Vec<(&'static str, String)>> {
    let program = Program::of(board.chip);
    let support = format!("serigraph-{}", program.folder());
    // A JSON string is also a TOML one, whatever the path holds.
    let dependency = |name: &str, folder: &str, more: &str| {
        format!(
            "{name} = {{ path = {}{more} }}",
            json!(workspace::root().join(folder))
        )
    };
    let (hal, version, features) = match board.chip {
        Chip::Rp2040 => ("rp2040-hal", "0.12", r#", features = ["rp2040"]"#),
        Chip::Rp2350 => ("rp235x-hal", "0.4", r#", features = ["rp2350"]"#),
        Chip::Esp32c3 => ("esp-hal", "1", ""),
    };
    let dependencies = [
        format!(r#"{hal} = "{version}""#),
        dependency("serigraph", "crates/serigraph", ""),
        dependency("serigraph-boards", "crates/serigraph-boards", ""),
        dependency("serigraph-display", "crates/serigraph-display", ""),
        dependency(
            &support,
            &format!("firmware/{}", program.folder()),
            features,
        ),
    ];
    let sysroot = cross::obtain(program.target())?.map(|sysroot| {
        format!(
            "# Remove this line once `rustup target add {}` has worked.\nrustflags = {}",
            program.target(),
            json!(["--sysroot", sysroot])
        )
    });

    let mut values = vec![
        ("board", board.name.to_owned()),
        ("product", board.product.to_owned()),
        (
            "flash_bytes",
            format!("{} * 1024", board.flash_bytes / 1024),
        ),
        ("target", program.target().to_string()),
        ("sysroot", sysroot.unwrap_or_default()),
        ("hal", hal.replace('-', "_")),
        ("support_module", support.replace('-', "_")),
        ("dependencies", dependencies.join("\n")),
        (
            "build_dependencies",
            dependency("serigraph-bake", "crates/serigraph-bake", ""),
        ),
    ];
    let rp_link_arguments = format!(
        r#""--defsym=_flash_bytes={}K", "-Tserigraph-rp.x", "--nmagic""#,
        board.flash_bytes / 1024
    );
    let by_chip = match board.chip {
        Chip::Rp2040 | Chip::Rp2350 => [
            ("runtime", "cortex-m-rt = \"0.7\"\n"),
            ("entry", "entry"),
            ("screen", "(mut screen, _timer)"),
            ("link_arguments", &rp_link_arguments),
            ("program_bytes", "96 * 1024"),
            ("runner", "picotool load -u -v -x -t elf"),
            ("connect", flash::ENTER_BOOT),
            ("install", flash::PICOTOOL.install),
        ],
        Chip::Esp32c3 => [
            ("runtime", ""),
            ("entry", "main"),
            ("screen", "mut screen"),
            ("link_arguments", "\"-Tlinkall.x\""),
            ("program_bytes", "256 * 1024"),
            ("runner", "espflash flash"),
            ("connect", "Plug the board into USB"),
            ("install", flash::ESPFLASH.install),
        ],
    };
    values.extend(by_chip.map(|(key, value)| (key, value.to_owned())));
    Ok(values)
}

/// Replaces each `{{key}}`. Values are not searched in turn, so a path stays as it is.
fn fill(template: &str, values: &[(&str, String)]) -> Result<String> {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (key, rest) = piece
            .split_once("}}")
            .context("a template has an open `{{`")?;
        let value = values.iter().find(|(name, _)| *name == key);
        text += &value
            .with_context(|| format!("a template names `{key}`"))?
            .1;
        text += rest;
    }
    Ok(format!("{}\n", text.trim_end()))
}

/// The folder's name, in the letters that Cargo allows, and apart from any name that it reserves
/// or that a dependency has.
fn package_name(dir: &Path) -> String {
    let folder = dir
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut words: Vec<_> = words
        .filter(|word| !word.is_empty() && *word != "firmware")
        .collect();
    if words
        .first()
        .is_some_and(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        words.insert(0, "my");
    }
    words.push("firmware");
    words.join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_package_name() {
        for (folder, name) in [
            ("badge", "badge-firmware"),
            ("My \"Badge\" 2", "my-badge-2-firmware"),
            ("3d", "my-3d-firmware"),
            ("serigraph", "serigraph-firmware"),
            ("watch_firmware", "watch-firmware"),
            ("時計", "firmware"),
        ] {
            assert_eq!(package_name(&Path::new("projects").join(folder)), name);
        }
    }

    #[test]
    fn a_value_is_never_read_as_a_template() {
        let values = [("a", "{{b}}".to_owned()), ("b", "x".to_owned())];
        assert_eq!(fill("{{a}}, {{b}}", &values).unwrap(), "{{b}}, x\n");
    }

    #[test]
    fn a_folder_with_files_in_it_is_left_alone() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("Cargo.toml"), "mine").unwrap();
        assert!(create(&serigraph_boards::PICO_DISPLAY, dir.path()).is_err());
        assert_eq!(fs::read(dir.path().join("Cargo.toml")).unwrap(), b"mine");
    }
}
