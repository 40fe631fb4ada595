//! `cargo xtask bench-mcu`: instructions, RAM and code of each scene on emulated Cortex-M CPUs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serigraph_workloads::picture;

use super::firmware::{Cpu, Firmware, Measurement, Screen};
use super::limits::{self, Figures};
use super::{Folder, desktop, profile};
use crate::symbols;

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
    /// Fail past a limit or 3% over a recorded figure, or if a frame is wrong or not the desktop's
    #[arg(long)]
    check: bool,
    /// Take the desktop's frames from this `serigraph-bench-desktop`, instead of building one
    #[arg(long, value_name = "FILE", requires = "check")]
    desktop: Option<PathBuf>,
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
    let (mut failures, mut unmet) = (Vec::new(), Vec::new());

    if !args.json {
        println!("{HEADINGS}");
    }
    for cpu in Cpu::chosen(args.cpu) {
        if args.check {
            Firmware::twins(cpu)?.emulate(tempfile::tempdir()?.path(), &[])?;
        }
        for scene in &scenes {
            let name = &scene.name;
            let firmware = Firmware::build(cpu, &workloads, scene, Screen::REFERENCE)?;
            let measured = firmware.measure()?;
            let wrong = workloads.wrong_share(scene, &measured.frames)?;
            let before = recorded.as_ref().map(|all| all.get(cpu, name));

            figures.insert(cpu, name, &measured);
            if !args.json {
                println!(
                    "{}",
                    row(
                        cpu,
                        name,
                        &measured,
                        before.flatten().map(|entry| entry.instructions),
                        wrong
                    )
                );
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
                let (budget, sorts) = (limits::budget(cpu, name), scene.order.is_some());
                let verdict = limits::judge(&measured, before.flatten(), budget, sorts, wrong);
                let mut found = verdict.failures;
                unmet.extend(
                    verdict
                        .unmet
                        .iter()
                        .map(|what| format!("{} {name}: {what}", cpu.name())),
                );
                if matches!(before, Some(None)) {
                    found.push("no recorded figure; run with --record".into());
                }
                if let Err(error) = symbols::refuse_heap_and_floats(&fs::read(&firmware.elf)?) {
                    found.push(error.to_string());
                }
                let expected = match desktop_frames.entry(name) {
                    Entry::Occupied(frames) => frames.into_mut(),
                    Entry::Vacant(slot) => {
                        slot.insert(desktop::frames(args.desktop.as_deref(), &workloads, scene)?)
                    }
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
    if !unmet.is_empty() {
        eprintln!("Targets that are not met yet:\n  {}", unmet.join("\n  "));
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
