//! `cargo xtask test-view`: works the viewer's window under Xvfb, and compares it with `render`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use image::{Rgb, RgbImage};

use crate::process::Run;
use crate::workspace;

/// Only a failing run waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The side of the area in which the window shows its panel.
const ROOM: u32 = 720;
const TETRAHEDRON: &str = "mtllib model.mtl\nusemtl paint\nv 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\n\
    f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n";

/// Tests `serigraph view` in a virtual X server.
///
/// On Debian it needs: xvfb xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1.
#[derive(clap::Args)]
pub struct Args {
    /// Save a picture of the screen after each step in this folder.
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let build = ["build", "--quiet", "--package", "serigraph-cli"];
    Command::new(env!("CARGO"))
        .args(build)
        .current_dir(workspace::root())
        .run()?;
    let folder = tempfile::tempdir()?;
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text);
    save("model.obj", TETRAHEDRON)?;
    save("model.mtl", "newmtl paint\nKd 1 0.5 0")?;

    let desktop = Desktop::start(folder.path(), args.png.as_deref())?;
    let mut viewer = Guard(desktop.serigraph("view model.obj --frame 5")?.spawn()?);
    desktop.expect_title("model.obj, 240x240, color, frame 5")?;
    desktop.xdotool("search --name ^Serigraph windowfocus --sync")?;
    for (name, input, same_as) in [
        ("opens", "mousemove 300 300", "--frame 5"),
        ("steps", "key period period comma", "--frame 6"),
        (
            "orbits",
            "mousedown 1 mousemove 250 325 mouseup 1",
            "--frame 6 --yaw 20 --pitch 10",
        ),
        ("zooms", "key r key plus", "--frame 6 --zoom 1.1"),
        ("depth", "key r 2", "--frame 6 --buffer depth"),
        ("overdraw", "key 4", "--frame 6 --buffer overdraw"),
        ("colour", "key 1", "--frame 6"),
    ] {
        desktop.xdotool(input)?;
        desktop.expect_picture(name, &desktop.render(&format!("model.obj {same_as}"))?)?;
    }
    let unzoomed = desktop.render("model.obj --frame 6")?;
    desktop.xdotool("click 4")?;
    wait_until("the wheel to zoom", || {
        Ok(!shows(&desktop.screen()?, &unzoomed))
    })?;
    desktop.xdotool("click 5")?;

    save("model.obj", "f 1 2 3")?;
    desktop.expect_title("(reload failed)")?;
    desktop.expect_picture("survives a broken model", &unzoomed)?;
    save("model.obj", TETRAHEDRON)?;
    save("model.mtl", "newmtl paint\nKd 0 0.5 1")?;
    desktop.expect_picture("reloads", &desktop.render("model.obj --frame 6")?)?;

    let scenes = desktop.serigraph("scenes")?.read()?;
    let scene = scenes
        .split_whitespace()
        .next()
        .context("there are no scenes")?;
    desktop.xdotool("key Right 3")?;
    desktop.expect_picture(
        "stencil of a scene",
        &desktop.render(&format!("--scene {scene} --buffer stencil"))?,
    )?;
    desktop.xdotool("key 1 p p")?;
    let still = desktop.render(&format!("--scene {scene} --size 240x135"))?;
    desktop.expect_picture("another panel", &still)?;

    desktop.xdotool("key space")?;
    wait_until("the scene to play", || {
        Ok(!shows(&desktop.screen()?, &still))
    })?;

    desktop.xdotool("key q")?;
    wait_until("the viewer to quit", || Ok(viewer.0.try_wait()?.is_some()))?;
    ensure!(viewer.0.wait()?.success(), "the viewer failed on quitting");
    println!("ok: plays and quits");
    Ok(())
}

/// Ends a process that a failing test would leave behind.
struct Guard(Child);

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop<'a> {
    _server: Guard,
    display: String,
    folder: &'a Path,
    pictures: Option<&'a Path>,
}

impl<'a> Desktop<'a> {
    /// The server picks a free display, and keeps its screen in a file in `folder`.
    fn start(folder: &'a Path, pictures: Option<&'a Path>) -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(
            "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 720x780x24 -fbdir".split(' '),
        );
        let server = xvfb.arg(folder).stdout(Stdio::piped()).spawn();
        let mut server =
            Guard(server.context("cannot run Xvfb; see `cargo xtask test-view --help`")?);
        let output = server.0.stdout.take().context("Xvfb has no output")?;
        let number = BufReader::new(output)
            .lines()
            .next()
            .context("Xvfb did not start")??;
        Ok(Self {
            _server: server,
            display: format!(":{number}"),
            folder,
            pictures,
        })
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split(' ')).current_dir(self.folder);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn serigraph(&self, arguments: &str) -> Result<Command> {
        Ok(self.command(workspace::target_dir()?.join("debug/serigraph"), arguments))
    }

    fn xdotool(&self, arguments: &str) -> Result<()> {
        self.command("xdotool", arguments).run()
    }

    fn render(&self, arguments: &str) -> Result<RgbImage> {
        self.serigraph(&format!("render {arguments} -o expected.png"))?
            .run()?;
        Ok(image::open(self.folder.join("expected.png"))?.into_rgb8())
    }

    /// The file is an XWD: a header of big-endian words, a colour map, and BGRX pixels.
    fn screen(&self) -> Result<RgbImage> {
        let dump = fs::read(self.folder.join("Xvfb_screen0"))?;
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (first, width, height, stride) =
            (field(0) + 12 * field(19), field(4), field(5), field(12));
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let at = (first + y * stride + 4 * x) as usize;
            Rgb([dump[at + 2], dump[at + 1], dump[at]])
        }))
    }

    fn expect_title(&self, end: &str) -> Result<()> {
        wait_until(&format!("a title that ends with `{end}`"), || {
            let title = self
                .command("xdotool", "search --name ^Serigraph getwindowname")
                .output();
            Ok(title
                .context("cannot run xdotool")?
                .stdout
                .trim_ascii_end()
                .ends_with(end.as_bytes()))
        })
    }

    fn expect_picture(&self, step: &str, expected: &RgbImage) -> Result<()> {
        let outcome = wait_until(&format!("the picture of the step `{step}`"), || {
            Ok(shows(&self.screen()?, expected))
        });
        if let Some(folder) = self.pictures {
            fs::create_dir_all(folder)?;
            self.screen()?.save(folder.join(format!("{step}.png")))?;
        }
        outcome.inspect(|()| println!("ok: {step}"))
    }
}

/// Whether the screen holds exactly `picture`, enlarged and centred.
fn shows(screen: &RgbImage, picture: &RgbImage) -> bool {
    let scale = ROOM / picture.width().max(picture.height());
    let (width, height) = (picture.width() * scale, picture.height() * scale);
    let (left, top) = ((ROOM - width) / 2, (ROOM - height) / 2);
    (0..height)
        .all(|y| (0..width).all(|x| screen[(left + x, top + y)] == picture[(x / scale, y / scale)]))
}

fn wait_until(what: &str, mut condition: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !condition()? {
        if start.elapsed() > PATIENCE {
            bail!("gave up waiting for {what}");
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
