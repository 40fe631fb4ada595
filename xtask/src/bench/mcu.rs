//! `cargo xtask bench-mcu`: instructions, RAM and code of each scene on emulated Cortex-M CPUs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serigraph_workloads::picture::{self, REFERENCE_SIDE};

use super::firmware::{Cpu, Firmware, Measurement};
use super::limits::{self, Figures};
use super::{Folder, desktop, profile};

/// Count each scene's instructions, RAM and code on Cortex-M0+ and M4F, in QEMU
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Measure only these scenes
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    scene: Vec<String>,
    /// Measure only this CPU (m0 and m4 for short)
    #[arg(long)]
    cpu: Option<Cpu>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Write the emulated frames as DIR/CPU/SCENE-K.png
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    /// Fail past a budget or 3% over a recorded figure, or if a frame is wrong or not the desktop's
    #[arg(long)]
    check: bool,
    /// Keep the figures in benches/mcu/recorded.json
    #[arg(long, conflicts_with_all = ["scenes", "check"])]
    record: bool,
    /// Print where the instructions go, and write a disassembly with counts
    #[arg(long, requires_all = ["scene", "cpu"], conflicts_with = "json")]
    profile: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let workloads = args.folder.load()?;
    let scenes: Vec<_> = if args.scene.is_empty() {
        workloads.scenes.iter().collect()
    } else {
        let named = args.scene.iter().map(|name| workloads.scene(name));
        named.collect::<Result<_>>()?
    };
    // The recorded figures say nothing about another folder's scenes.
    let mut recorded = args
        .folder
        .scenes
        .is_none()
        .then(Figures::recorded)
        .transpose()?;
    let mut figures = Figures::default();
    let mut desktop_frames = HashMap::new();
    let mut failures = Vec::new();

    if !args.json {
        println!("{HEADINGS}");
    }
    for cpu in Cpu::chosen(args.cpu) {
        for scene in &scenes {
            let name = &scene.name;
            let firmware = Firmware::build(cpu, &workloads, scene, REFERENCE_SIDE)?;
            let measured = firmware.measure()?;
            let wrong = workloads.wrong_share(scene, &measured.frames)?;
            let before = recorded.as_ref().map(|all| all.instructions(cpu, name));

            figures.insert(cpu, name, &measured);
            if !args.json {
                println!("{}", row(cpu, name, &measured, before.flatten(), wrong));
            }
            if let Some(folder) = &args.png {
                picture::save(&folder.join(cpu.name()), name, &measured.frames)?;
            }
            if args.profile {
                profile::report(&firmware)?;
            }
            if let (true, Some(recorded)) = (args.record, &mut recorded) {
                recorded.insert(cpu, name, &measured);
                recorded.record()?;
            }
            if args.check {
                let mut found = limits::breaches(
                    &measured,
                    limits::budget(cpu, name),
                    scene.order.is_some(),
                    wrong,
                );
                found.extend(
                    before.and_then(|before| limits::slowdown(measured.instructions, before)),
                );
                let expected = match desktop_frames.entry(name) {
                    Entry::Occupied(frames) => frames.into_mut(),
                    Entry::Vacant(slot) => slot.insert(desktop::frames(&workloads, scene)?),
                };
                if let Some(k) = (0..workloads.frames).find(|&k| measured.frames[k] != expected[k])
                {
                    found.push(format!("frame {k} differs from the desktop's"));
                }
                failures.extend(
                    found
                        .iter()
                        .map(|what| format!("{} {name}: {what}", cpu.name())),
                );
            }
        }
    }
    if args.json {
        println!("{}", serde_json::to_string_pretty(&figures)?);
    }
    ensure!(
        failures.is_empty(),
        "the check failed:\n  {}",
        failures.join("\n  ")
    );
    Ok(())
}

const HEADINGS: &str = "CPU            scene           instructions  of budget  vs recorded     RAM  (stack)    code   wrong";

fn row(
    cpu: Cpu,
    scene: &str,
    measured: &Measurement,
    recorded: Option<u64>,
    wrong: Option<f64>,
) -> String {
    let &Measurement {
        instructions,
        ram,
        stack,
        code,
        ..
    } = measured;
    let percent_of = |whole| 100.0 * instructions as f64 / whole as f64;
    let [budget, change, wrong] = [
        limits::budget(cpu, scene).map(|budget| format!("{:.0}%", percent_of(budget))),
        recorded.map(|recorded| format!("{:+.1}%", percent_of(recorded) - 100.0)),
        wrong.map(|share| format!("{:.2}%", 100.0 * share)),
    ]
    .map(|cell| cell.unwrap_or("-".into()));
    format!(
        "{:14} {scene:15} {instructions:12} {budget:>10} {change:>12} {ram:7} {stack:8} {code:7} {wrong:>7}",
        cpu.name()
    )
}
