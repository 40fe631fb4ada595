//! Builds the firmware of `firmware` into flash images.

pub mod esp;
pub mod image;
mod program;
mod usage;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use serigraph::DrawSlot;
use serigraph::asset::Model;
use serigraph_bake::{Baked, Baker};
use serigraph_boards::{Board, Chip};
use serigraph_display::{Memory, Pixels, STACK_BYTES};
use serigraph_gallery::SCENES;

use crate::process::Run;
use crate::workspace;
pub use program::Program;
pub use usage::Usage;

/// What a firmware shows, and how. By default it cycles through the gallery.
#[derive(Clone, Default, clap::Args)]
pub struct Options {
    /// Show only this scene of the gallery
    #[arg(long, value_parser = PossibleValuesParser::new(SCENES.iter().map(|scene| scene.name)))]
    pub scene: Option<String>,
    /// Show this model turning: an OBJ, glTF or GLB file, or a folder with one
    #[arg(long, conflicts_with = "scene")]
    pub model: Option<PathBuf>,
    /// Wrap the model in this PNG or JPEG
    #[arg(long, value_name = "FILE", requires = "model")]
    pub texture: Option<PathBuf>,
    /// How long the gallery stays on each scene [default: one loop of it]
    #[arg(long, value_name = "N", conflicts_with_all = ["scene", "model"], value_parser = clap::value_parser!(u32).range(1..))]
    pub frames_per_scene: Option<u32>,
    /// The fastest SPI clock to use, instead of the board's own
    #[arg(long, value_name = "MHZ", value_parser = clap::value_parser!(u32).range(1..=80))]
    pub spi_mhz: Option<u32>,
    /// Leave the second core of an RP chip idle
    #[arg(long)]
    pub one_core: bool,
}

/// [`Options`] with their model baked, ready to build for any board.
pub struct Firmware {
    options: Options,
    pub model: Option<Baked>,
}

impl Firmware {
    pub fn prepare(options: &Options) -> Result<Self> {
        let mut baker = Baker::standalone();
        if let Some(texture) = &options.texture {
            baker = baker.texture(texture);
        }
        let model = options
            .model
            .as_ref()
            .map(|path| baker.bake(path))
            .transpose()?;
        for notice in model.iter().flat_map(Baked::notices) {
            eprintln!("note: {notice}");
        }
        Ok(Self {
            options: options.clone(),
            model,
        })
    }

    /// Builds for `board`, and only then replaces its files.
    pub fn build(&self, board: &Board, files: &Files) -> Result<Usage> {
        if let Some(model) = &self.model {
            // Far too large a model is refused at once, rather than by the linker.
            self.check_flash(board, "the model alone", size_of_val(model.words()) as u64)?;
        }
        let drawing = size_of::<Pixels>()
            + match board.chip {
                Chip::Rp2040 | Chip::Rp2350 => size_of::<Memory<2>>() + STACK_BYTES,
                Chip::Esp32c3 => size_of::<Memory<1>>(),
            };
        self.check_ram(board, (drawing + self.extra_bytes()) as u64)?;
        let elf = self.compile(board, Program::of(board.chip))?;
        let usage = Usage::of(board, &elf)?;
        self.check_flash(board, "the firmware", usage.flash)?;
        self.check_ram(board, usage.ram)?;
        let image = image::from_elf(board, &elf)?;
        if board.chip == Chip::Esp32c3 {
            let stand_in = self.compile(board, Program::Riscv)?;
            workspace::replace(&files.riscv, &image::riscv_uf2(&stand_in)?)?;
        }
        workspace::replace(&files.elf, &elf)?;
        workspace::replace(&files.image, &image)?;
        Ok(usage)
    }

    fn check_flash(&self, board: &Board, what: &str, bytes: u64) -> Result<()> {
        let remedy = || match &self.model {
            Some(model) => format!(
                "Reduce the model's triangles, or the size or number of its textures:\n{}",
                model.report().trim_end()
            ),
            None => "Build fewer scenes: choose one with --scene.".to_owned(),
        };
        let room = u64::from(board.flash_bytes);
        ensure!(
            bytes <= room,
            "{what} takes {bytes} bytes of flash, {} more than {} has. {}",
            bytes - room,
            board.name,
            remedy()
        );
        Ok(())
    }

    /// The whole-frame memory of the hungriest scene.
    fn extra_bytes(&self) -> usize {
        let is_shown =
            |name| self.model.is_none() && self.options.scene.as_ref().is_none_or(|it| it == name);
        let shown = SCENES.iter().filter(|scene| is_shown(scene.name));
        shown.map(|scene| 4 * scene.extra_words).max().unwrap_or(0)
    }

    /// `bytes` leaves out the first core's stack, which holds a draw slot for each part of a model.
    fn check_ram(&self, board: &Board, bytes: u64) -> Result<()> {
        let model = self
            .model
            .as_ref()
            .map(|baked| Model::open(baked.words()))
            .transpose()?;
        let parts = model.map_or(0, |model| model.part_count());
        let needed = bytes + (2 * STACK_BYTES + parts * size_of::<DrawSlot>()) as u64;
        let room = u64::from(board.chip.ram_bytes());
        let remedy = match model {
            Some(_) => format!("Reduce the model's {parts} parts, by merging materials."),
            None => format!(
                "A scene asks for {} bytes of its own; reduce that, or choose another with --scene.",
                self.extra_bytes()
            ),
        };
        ensure!(
            needed <= room,
            "the firmware needs {needed} bytes of RAM, {} more than {} has. {remedy}",
            needed - room,
            board.name
        );
        Ok(())
    }

    /// Returns the ELF file. `serigraph-demo` reads the options from the environment.
    fn compile(&self, board: &Board, program: Program) -> Result<Vec<u8>> {
        let options = &self.options;
        let model = self
            .model
            .as_ref()
            .map(|model| write_model(model, board))
            .transpose()?;
        let number = |value: Option<u32>| value.map(|value| value.to_string().into());
        let settings = [
            ("SERIGRAPH_BOARD", Some(board.name.into())),
            ("SERIGRAPH_SCENE", options.scene.clone().map(Into::into)),
            ("SERIGRAPH_MODEL", model.map(PathBuf::into_os_string)),
            (
                "SERIGRAPH_FRAMES_PER_SCENE",
                number(options.frames_per_scene),
            ),
            ("SERIGRAPH_SPI_MHZ", number(options.spi_mhz)),
            ("SERIGRAPH_ONE_CORE", options.one_core.then(|| "1".into())),
        ];
        let mut cargo = program.cargo("build")?;
        if self.model.is_some() {
            cargo.arg("--no-default-features");
        }
        for (name, value) in settings {
            match value {
                Some(value) => cargo.env(name, value),
                None => cargo.env_remove(name),
            };
        }
        cargo
            .run()
            .with_context(|| format!("cannot build for {}", board.name))?;
        Ok(fs::read(program.elf()?)?)
    }
}

/// Returns the path of the Rust that includes the blob.
fn write_model(model: &Baked, board: &Board) -> Result<PathBuf> {
    let folder = workspace::target_dir()?.join("baked").join(board.name);
    model.write(&folder, "model")?;
    Ok(folder.join("model.rs"))
}

/// Where a board's firmware is kept.
pub struct Files {
    /// What is flashed.
    pub image: PathBuf,
    /// The same program, for debug probes.
    pub elf: PathBuf,
    /// For an ESP32-C3, the same drawing code built for the emulator.
    pub riscv: PathBuf,
}

impl Files {
    /// In `target/firmware`.
    pub fn usual(board: &Board) -> Result<Self> {
        Ok(Self::within(
            &workspace::target_dir()?.join("firmware"),
            board,
        ))
    }

    pub fn within(folder: &Path, board: &Board) -> Self {
        let name = board.name;
        Self {
            image: folder.join(format!("{name}.{}", image::extension(board.chip))),
            elf: folder.join(format!("elf/{name}.elf")),
            riscv: folder.join(format!("emulator/{name}.riscv")),
        }
    }
}

#[cfg(test)]
mod tests {
    use serigraph_boards::RP2040_LCD_1_28;

    use super::*;

    fn torus() -> Firmware {
        let model = Some(workspace::root().join("benches/workloads/torus.obj"));
        Firmware::prepare(&Options {
            model,
            ..Options::default()
        })
        .unwrap()
    }

    #[test]
    fn a_model_too_large_for_flash_is_refused_and_the_old_image_kept() {
        let firmware = torus();
        let bytes = size_of_val(firmware.model.as_ref().unwrap().words()) as u32;
        let board = Board {
            flash_bytes: bytes - 100,
            ..RP2040_LCD_1_28
        };
        let folder = tempfile::tempdir().unwrap();
        let files = Files::within(folder.path(), &board);
        fs::write(&files.image, "old").unwrap();

        let message = firmware.build(&board, &files).err().unwrap().to_string();
        assert!(
            message.contains(", 100 more than") && message.contains("Reduce"),
            "{message}"
        );
        assert_eq!(fs::read(&files.image).unwrap(), b"old");
    }

    #[test]
    fn ram_must_leave_room_for_the_stack() {
        let gallery = Firmware::prepare(&Options::default()).unwrap();
        let most = (264 - 16) * 1024;
        gallery.check_ram(&RP2040_LCD_1_28, most).unwrap();
        let message = gallery
            .check_ram(&RP2040_LCD_1_28, most + 7)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(", 7 more than") && message.contains("--scene"),
            "{message}"
        );
        // A model's draw slots are on the stack too.
        assert!(torus().check_ram(&RP2040_LCD_1_28, most).is_err());
    }
}
