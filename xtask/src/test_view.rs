//! `cargo xtask test-view`: works the viewer's window under Xvfb, and compares it with `render`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage};

use crate::command_line::CommandLine;
use crate::process::{Guard, Run, wait_until};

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
    #[command(flatten)]
    command_line: CommandLine,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text);
    save("model.obj", TETRAHEDRON)?;
    save("model.mtl", "newmtl paint\nKd 1 0.5 0")?;

    let desktop = Desktop::start(folder.path(), args)?;
    let mut viewer = Guard(desktop.serigraph("view model.obj --frame 5").spawn()?);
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

    for (name, input, look) in [
        ("first effect", "key Down", "--effect alpha"),
        (
            "effect with a wall",
            "key Up Up Up",
            "--effect hidden-outline",
        ),
        ("own materials again", "key Down Down", ""),
    ] {
        desktop.xdotool(input)?;
        let same_as = format!("model.obj --frame 6 {look}");
        desktop.expect_picture(name, &desktop.render(&same_as)?)?;
    }

    let scenes = desktop.serigraph("scenes").read()?;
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
    check_shader_file(&desktop)
}

fn check_shader_file(desktop: &Desktop<'_>) -> Result<()> {
    let save = |state: &str| {
        let text = format!("Shader \"Test\" {{ SubShader {{ Pass {{ {state} }} }} }}");
        fs::write(desktop.folder.join("test.shader"), text)
    };
    let model = "model.obj --frame 6 --msaa --dither";
    let shaded = format!("{model} --shader test.shader");
    save("Blend One One")?;
    let _viewer = Guard(desktop.serigraph(&format!("view {shaded}")).spawn()?);
    desktop.expect_title("model.obj with test.shader, 240x240, color, frame 6")?;
    desktop.xdotool("search --name ^Serigraph windowfocus --sync")?;
    let first = desktop.render(&shaded)?;
    desktop.expect_picture("multisampled shader", &first)?;

    save("Blend One Nonsense")?;
    desktop.expect_title("(reload failed)")?;
    desktop.expect_picture("survives a broken shader", &first)?;
    save("ColorMask G")?;
    let mended = desktop.render(&shaded)?;
    ensure!(mended != first, "the two shaders look alike");
    desktop.expect_picture("reloads a shader", &mended)?;
    desktop.expect_title("frame 6")?;

    desktop.xdotool("key Up")?;
    desktop.expect_picture("leaves the shader", &desktop.render(model)?)?;
    desktop.xdotool("key Down")?;
    desktop.expect_picture("returns to the shader", &mended)
}

struct Desktop<'a> {
    _server: Guard,
    program: PathBuf,
    display: String,
    folder: &'a Path,
    pictures: Option<&'a Path>,
}

impl<'a> Desktop<'a> {
    /// The server picks a free display, and keeps its screen in a file in `folder`.
    fn start(folder: &'a Path, args: &'a Args) -> Result<Self> {
        let program = args.command_line.find_or_build()?;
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
            program,
            display: format!(":{number}"),
            folder,
            pictures: args.png.as_deref(),
        })
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn serigraph(&self, arguments: &str) -> Command {
        self.command(&self.program, arguments)
    }

    fn xdotool(&self, arguments: &str) -> Result<()> {
        self.command("xdotool", arguments).run()
    }

    fn render(&self, arguments: &str) -> Result<RgbImage> {
        self.serigraph(&format!("render {arguments} -o expected.png"))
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
