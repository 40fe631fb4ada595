//! `cargo xtask bench-desktop`: milliseconds per frame on this computer, and llvmpipe's.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serigraph_workloads::picture::{self, REFERENCE_SIDE, RgbImage};
use serigraph_workloads::{BUILT_IN, Scene, Workloads};

use super::Folder;
use crate::process::Run;
use crate::workspace;

const PACKAGE: &str = "serigraph-bench-desktop";

/// Turns that each renderer gets under `--mesa`.
const TURNS: usize = 5;

/// Time one scene on this computer: median milliseconds for a whole frame
#[derive(clap::Args)]
pub struct Args {
    scene: String,
    width: NonZeroU32,
    height: NonZeroU32,
    /// Threads that draw
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroU32,
    /// Write the frames as DIR/SCENE-K.png
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    /// Time Mesa's llvmpipe in turn, and print the ratio of the lowest medians
    #[arg(long)]
    mesa: bool,
    #[command(flatten)]
    folder: Folder,
}

pub fn run(args: &Args) -> Result<()> {
    let workloads = args.folder.load()?;
    let scene = workloads.scene(&args.scene)?;
    let [width, height, threads] = [args.width, args.height, args.threads].map(|n| n.to_string());
    let job = [&scene.name, &width, &height, "--threads", &threads];

    let mut ours = Command::new(build(&workloads)?);
    ours.args(job);
    if let Some(folder) = &args.png {
        ours.arg("--png").arg(folder);
    }
    if !args.mesa {
        return ours.run();
    }

    let mut mesa = Command::new(python()?);
    mesa.arg(Path::new(BUILT_IN).join("mesa-bench"))
        .args(job)
        .arg("--scenes")
        .arg(&workloads.folder);
    let mut commands = [ours, mesa];
    for command in &mut commands {
        command.arg("--seconds=0.5");
    }
    let mut lowest = [f64::INFINITY; 2];
    for _ in 0..TURNS {
        for (command, lowest) in commands.iter_mut().zip(&mut lowest) {
            let line = command.read()?;
            eprint!("{line}");
            *lowest = lowest.min(line.split(' ').next().unwrap_or_default().parse()?);
        }
    }
    let [ours, mesa] = lowest;
    println!(
        "{ours:.4} ms/frame  {} {width}x{height} threads={threads}  llvmpipe {mesa:.4} ms/frame  ratio {:.3}",
        scene.name,
        ours / mesa
    );
    Ok(())
}

/// The frames of `scene` as the desktop draws them, at the size of the references. `program` is
/// built if it is not given.
pub fn frames(
    program: Option<&Path>,
    workloads: &Workloads,
    scene: &Scene,
) -> Result<Vec<RgbImage>> {
    let program = program.map_or_else(|| build(workloads), |path| Ok(path.into()))?;
    let folder = tempfile::tempdir()?;
    let side = REFERENCE_SIDE.to_string();
    Command::new(program)
        .args([&scene.name, &side, &side, "--seconds=0", "--png"])
        .arg(folder.path())
        .read()?;
    picture::load(folder.path(), &scene.name, workloads.frames)
}

fn build(workloads: &Workloads) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    super::choose_scenes(&mut cargo, workloads);
    cargo
        .args(["build", "--quiet", "--release", "--package", PACKAGE])
        .current_dir(workspace::root())
        .run()?;
    Ok(workspace::target_dir()?.join("release").join(PACKAGE))
}

/// Distributions install Pillow for the system's Python, which may not be the first on the path.
fn python() -> Result<&'static str> {
    ["python3", "/usr/bin/python3"]
        .into_iter()
        .find(|python| {
            let status = Command::new(python)
                .args(["-c", "import PIL"])
                .stderr(Stdio::null())
                .status();
            status.is_ok_and(|status| status.success())
        })
        .context("--mesa needs Python 3 with Pillow, and OSMesa (Debian: python3-pil libosmesa6)")
}
