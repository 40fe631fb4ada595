//! Times one scene as `mesa-bench` does. `cargo xtask bench-desktop` builds and runs it.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use serigraph_bench_desktop::{FRAMES, Player};
use serigraph_workloads::picture;

const LEAST_PASSES: usize = 5;

/// Print the median milliseconds for a whole frame of a scene
#[derive(Parser)]
struct Args {
    scene: String,
    width: u32,
    height: u32,
    /// Threads that draw
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Time to spend measuring
    #[arg(long, default_value = "1")]
    seconds: f64,
    /// Write the frames as DIR/SCENE-K.png
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    let Args {
        scene,
        width,
        height,
        threads,
        ..
    } = args;
    let mut player = Player::new(scene, *width, *height, *threads)?;
    if let Some(folder) = &args.png {
        picture::save(folder, scene, &player.pictures()?)?;
    }

    mean_milliseconds(&mut player)?; // Warms the caches and wakes the threads.
    let (mut passes, start) = (Vec::new(), Instant::now());
    while passes.len() < LEAST_PASSES || start.elapsed().as_secs_f64() < args.seconds {
        passes.push(mean_milliseconds(&mut player)?);
    }
    passes.sort_by(f64::total_cmp);
    let median = passes[(passes.len() - 1) / 2].midpoint(passes[passes.len() / 2]);
    println!("{median:.4} ms/frame  {scene} {width}x{height} rgb565 threads={threads}  Serigraph");
    Ok(())
}

/// The mean time of a frame, over one pass through them all.
fn mean_milliseconds(player: &mut Player) -> Result<f64> {
    let start = Instant::now();
    for index in 0..FRAMES {
        black_box(player.draw(index)?);
    }
    Ok(start.elapsed().as_secs_f64() * 1000.0 / FRAMES as f64)
}
