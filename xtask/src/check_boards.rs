//! `cargo xtask check-boards`: holds the firmware, as flashed, to what the desktop draws.

mod compare;
#[path = "../../firmware/template/scene.rs"]
mod template;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph_bake::Baker;
use serigraph_boards::{
    BOARDS, Board, ESP32C3_2424S012, PICO_DISPLAY, RP2040_LCD_1_28, RP2350_LCD_1_28,
};
use serigraph_display::STACK_BYTES;
use serigraph_emulator::Cost;
use serigraph_gallery::{SCENES, Stage, Turntable};

use crate::firmware::{Files, Firmware, Options, Program, Usage, esp, image};
use crate::process::Run;
use crate::{emulate, new, symbols, workspace};
use compare::Comparison;

/// Emulate the firmware, and compare what its panel shows with the desktop's frames
#[derive(clap::Args)]
pub struct Args {
    /// Which checks to run [default: all]
    checks: Vec<Check>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// A model on every board
    Model,
    /// Every scene, in one image for each kind of chip
    Gallery,
    /// What the second core gains, in how much memory, from RAM
    Cores,
    /// The blocking and async examples
    Examples,
    /// A project from `cargo xtask new`, for each kind of chip
    Project,
}

const ONE_OF_EACH_CHIP: [&Board; 3] = [&RP2040_LCD_1_28, &RP2350_LCD_1_28, &ESP32C3_2424S012];
const FRAMES: u32 = 3;

pub fn run(args: &Args) -> Result<()> {
    let checks = if args.checks.is_empty() {
        Check::value_variants()
    } else {
        &args.checks
    };
    checks.iter().try_for_each(|check| match check {
        Check::Model => model(),
        Check::Gallery => gallery(),
        Check::Cores => cores(),
        Check::Examples => examples(),
        Check::Project => project(),
    })
}

/// Builds apart from `target/firmware`, which is the user's.
fn boot<'a>(firmware: &Firmware, board: &'a Board) -> Result<(Comparison<'a>, Usage)> {
    let files = Files::within(&compare::folder()?, board);
    let usage = firmware.build(board, &files)?;
    symbols::refuse_heap_and_floats(&fs::read(&files.elf)?).context(board.name)?;
    if board.chip == serigraph_boards::Chip::Esp32c3 {
        // It has floating point in ROM, where the stand-in would have to link it.
        symbols::refuse_heap_and_floats(&fs::read(Program::Riscv.elf()?)?).context(board.name)?;
    }
    Ok((Comparison::new(board, emulate::boot(board, &files)?), usage))
}

fn workload(model: &str) -> Options {
    let folder = workspace::root().join("benches/workloads");
    Options {
        model: Some(folder.join(model)),
        texture: Some(folder.join("texture.png")),
        ..Options::default()
    }
}

/// Compares the first frames of a model's firmware, and returns the cost of all but the very
/// first, which includes starting the panel.
fn turntable(options: &Options, board: &Board) -> Result<Vec<Cost>> {
    let firmware = Firmware::prepare(options)?;
    let model = Model::open(firmware.model.as_ref().context("no model")?.words())?;
    let mut slots: Vec<_> = model.parts().map(|_| DrawSlot::EMPTY).collect();
    let (mut comparison, _) = boot(&firmware, board)?;
    let costs = (0..FRAMES).map(|frame| {
        comparison.next("the model", |stage| {
            Turntable::show(&model, frame, &mut slots, stage)
        })
    });
    Ok(costs.collect::<Result<Vec<_>>>()?.split_off(1))
}

fn model() -> Result<()> {
    for board in BOARDS {
        let costs = turntable(&workload("torus.obj"), board)?;
        let (width, height) = board.panel.picture_size();
        let percent = 50 * costs[0].bytes / (u64::from(width) * u64::from(height));
        println!(
            "model, {}: {FRAMES} frames match; {percent}% of a frame is sent",
            board.name
        );
    }
    Ok(())
}

fn gallery() -> Result<()> {
    let firmware = Firmware::prepare(&Options {
        frames_per_scene: Some(FRAMES),
        ..Options::default()
    })?;
    for board in ONE_OF_EACH_CHIP {
        let (comparison, usage) = boot(&firmware, board)?;
        let mut comparison = comparison.with_counter();
        let mut stacks = [0; 2];
        // The first scene again, to see the gallery start over.
        for scene in SCENES.iter().chain(&SCENES[..1]) {
            let mut extra = vec![0; scene.extra_words];
            for frame in 0..FRAMES {
                let cost =
                    comparison.next(scene.name, |stage| scene.show(frame, &mut extra, stage))?;
                let [first, second] = cost.stack_bytes.map(|bytes| bytes as usize);
                ensure!(
                    first <= 2 * STACK_BYTES && second <= STACK_BYTES,
                    "{} overflows a stack on {}: {first} and {second} bytes",
                    scene.name,
                    board.name
                );
                stacks = [stacks[0].max(first), stacks[1].max(second)];
            }
        }
        println!(
            "gallery, {}: {} scenes match; {usage}; stacks {stacks:?}",
            board.name,
            SCENES.len()
        );
    }
    Ok(())
}

/// The knot has triangles enough for drawing, not SPI, to set the pace.
fn cores() -> Result<()> {
    const LEAST_GAIN: f64 = 1.7;
    for board in [&RP2040_LCD_1_28, &RP2350_LCD_1_28] {
        let one = turntable(
            &Options {
                one_core: true,
                ..workload("knot.obj")
            },
            board,
        )?;
        let two = turntable(&workload("knot.obj"), board)?;
        let cycles = |costs: &[Cost]| costs.iter().map(|cost| cost.cycles).sum::<u64>() as f64;
        let gain = cycles(&one) / cycles(&two);
        let stack = two
            .iter()
            .flat_map(|cost| cost.stack_bytes)
            .max()
            .unwrap_or_default();
        let fetches: u64 = two.iter().map(|cost| cost.flash_fetches).sum();
        println!(
            "cores, {}: {gain:.2} times the frames per cycle; {stack} bytes of stack; {fetches} \
             instructions from flash",
            board.name
        );
        ensure!(gain >= LEAST_GAIN, "two cores must gain {LEAST_GAIN} times");
        ensure!(
            stack as usize <= STACK_BYTES,
            "a core's 32 KiB allow {STACK_BYTES} of stack"
        );
        ensure!(fetches == 0, "drawing must run from RAM");
    }
    Ok(())
}

fn examples() -> Result<()> {
    const GOLD: Pass = Pass::new(&Lambert::new(Ramp::new(Rgba::rgb(255, 190, 60))));
    for program in [Program::Blocking, Program::Embassy] {
        program.cargo("build")?.run()?;
        let board = &RP2040_LCD_1_28;
        let mut comparison = Comparison::new(board, emulate::boot_file(board, &program.elf()?)?);
        for number in 0..FRAMES {
            comparison.next(program.folder(), |stage| {
                let camera = Camera::perspective(Angle::from_degrees(30.0), fx(2.5), fx(5.5))
                    .look_at(Vec3::from_ints(0, 0, 4), Vec3::ZERO, Vec3::Y);
                let mut slots = [DrawSlot::EMPTY];
                let mut frame = Frame::new(stage.size(), &camera, &mut slots)?;
                let turn = Transform::rotation_x(Angle::from_ratio(number, 120));
                frame.submit(&serigraph::shape::TORUS, &GOLD, turn)?;
                stage.show(&frame.prepare())
            })?;
        }
        println!("examples, {}: {FRAMES} frames match", program.folder());
    }
    Ok(())
}

fn project() -> Result<()> {
    for board in [&PICO_DISPLAY, &RP2350_LCD_1_28, &ESP32C3_2424S012] {
        let dir = tempfile::Builder::new().prefix("my project ").tempdir()?;
        let name = new::create(board, dir.path())?;
        Command::new("cargo")
            .args(["build", "--quiet", "--release"])
            .current_dir(&dir)
            // Only to reuse the dependencies that are built already.
            .env("CARGO_TARGET_DIR", workspace::target_dir()?)
            .env_remove("RUSTFLAGS")
            .run()?;
        let elf = Program::of(board.chip).elf()?.with_file_name(name);
        if board.chip == serigraph_boards::Chip::Esp32c3 {
            let mut image = image::read(board, &elf)?;
            image[esp::APPLICATION + 1000] ^= 1;
            ensure!(
                esp::validate(&image).is_err(),
                "a damaged image passes for valid"
            );
            println!("project, {}: builds into a valid image", board.name);
            continue;
        }
        let baked = Baker::standalone().bake(dir.path().join("model"))?;
        let model = Model::open(baked.words())?;
        let mut slots: Vec<_> = model.parts().map(|_| DrawSlot::EMPTY).collect();
        let mut comparison = Comparison::new(board, emulate::boot_file(board, &elf)?);
        for frame in 0..FRAMES {
            comparison.next("the project", |stage| {
                template::show(&model, frame, &mut slots, stage)
            })?;
        }
        println!("project, {}: {FRAMES} frames match", board.name);
    }
    Ok(())
}
