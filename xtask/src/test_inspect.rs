//! `cargo xtask test-inspect`: works the frame debugger's page in headless Chromium, and compares
//! it with `render`.

mod browser;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use image::RgbImage;

use self::browser::Browser;
use crate::command_line::CommandLine;

const SIDE: u32 = 120;
const MIDDLE: [f64; 2] = [0.5, 0.5];
/// The name of a material, and of a pass.
const MARKUP: &str = "</script><img src=x onerror=alert(1)>&amp;";
const TETRAHEDRON: &str =
    "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n";
/// Each pass after the first shows nothing, for a reason of its own.
const PASSES: &str = "Stencil { Ref 3 Pass Replace } }
    Pass { Stencil { Ref 3 Comp NotEqual } }
    Pass { ZTest Greater }
    Pass { Blend Zero One }";

/// Tests the page of `serigraph inspect` in headless Chromium.
///
/// On Debian it needs: chromium.
#[derive(clap::Args)]
pub struct Args {
    /// Save a picture of the page after each step in this folder.
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    #[command(flatten)]
    command_line: CommandLine,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let save = |name: &str, text: String| fs::write(folder.path().join(name), text);
    save(
        "model.obj",
        format!("mtllib model.mtl\nusemtl {MARKUP}\n{TETRAHEDRON}"),
    )?;
    save("model.mtl", format!("newmtl {MARKUP}\nKd 1 0.5 0"))?;
    let passes = format!("Pass {{ Name \"{MARKUP}\" {PASSES}");
    save(
        "test.shader",
        format!("Shader \"Test\" {{ SubShader {{ {passes} }} }}"),
    )?;

    let mut desk = Desk {
        program: args.command_line.find_or_build()?,
        folder: folder.path(),
        pictures: args.png.as_deref(),
        browser: Browser::start(folder.path())?,
    };
    desk.check_passes()?;
    for (name, subject, column) in [
        ("showcase", "--scene showcase", 55),
        ("sorted by pixel", "--scene glass --frame 320", 88),
        (
            "multisampled",
            "model.obj --effect silhouette --msaa --dither",
            55,
        ),
    ] {
        desk.check_every_row(subject)?;
        desk.click_pixel(column, SIDE / 2)?;
        desk.expect_text("#history .fate", "written")?;
        desk.passed(name)?;
    }
    let requests = &desk.browser.requests;
    let is_own = |address: &String| address.ends_with("/frame.html");
    ensure!(requests.iter().all(is_own), "the page loads {requests:?}");
    println!("ok: loads nothing else");
    desk.browser.close()
}

struct Desk<'a> {
    program: PathBuf,
    folder: &'a Path,
    pictures: Option<&'a Path>,
    browser: Browser,
}

impl Desk<'_> {
    fn check_passes(&mut self) -> Result<()> {
        let subject = "model.obj --shader test.shader";
        self.inspect(subject)?;
        self.expect_canvas("#picture", subject)?;
        for buffer in ["color", "depth", "stencil"] {
            self.browser.click(&format!("#{buffer}"), MIDDLE)?;
            self.expect_canvas("#picture", &format!("{subject} --buffer {buffer}"))?;
        }
        self.passed("shows the buffers")?;

        self.expect_text(".draw b", MARKUP)?;
        self.expect_text(".pass .name", MARKUP)?;
        ensure!(
            self.browser.texts("img")?.is_empty(),
            "a name became markup"
        );
        self.passed("keeps names as text")?;

        self.browser.click("#steps [data-row='0']", MIDDLE)?;
        let cleared = self.browser.canvas("#color")?;
        let background = cleared[(0, 0)];
        ensure!(
            cleared.pixels().all(|&pixel| pixel == background),
            "the first step is not clear"
        );
        // The model is convex, so each pass has one fragment wherever it shows.
        let picture = self.render(subject)?;
        let area = picture
            .pixels()
            .filter(|&&pixel| pixel != background)
            .count();
        for (fate, verdict) in [
            (3, "It coloured"),
            (1, "All failed the stencil test, where the buffer held 3"),
            (2, "All failed ZTest Greater"),
            (3, "with Blend Zero One they left every colour as it was"),
        ] {
            self.browser.press("ArrowDown")?;
            self.expect_text(".verdict", verdict)?;
            let counts = self.browser.texts(".counts b")?.join(" ").replace(',', "");
            let expected = [0, 1, 2, 3].map(|each| if each == fate { area } else { 0 }.to_string());
            ensure!(
                counts == expected.join(" "),
                "the counts are {counts}, not {expected:?}"
            );
        }
        self.expect_text("#details", "Queue 2000 (Geometry) · distance 4.000")?;
        self.passed("counts and explains each pass")?;

        self.click_pixel(60, 55)?;
        self.expect_text("#history h2", "pixel 60, 55")?;
        let fates = self.browser.texts("#history .fate")?;
        let expected = ["written", "failed stencil", "failed depth", "written"];
        ensure!(fates == expected, "the history is {fates:?}");
        let [r, g, b] = picture[(60, 55)].0;
        self.expect_text("#history .fragment", &format!("→ #{r:02x}{g:02x}{b:02x}"))?;
        self.expect_text("#history .fragment", "stencil 0 → 3")?;
        self.browser.press("ArrowLeft")?;
        self.browser.click("#history [data-row='2']", MIDDLE)?;
        let address = self.browser.evaluate("location.href")?;
        self.browser.open(address.as_str().unwrap_or_default())?;
        self.expect_text("#history h2", "pixel 59, 55")?;
        self.expect_text("#details h3", "pass 1")?;
        self.passed("tells a pixel's history")
    }

    /// Any row that throws fails the test.
    fn check_every_row(&mut self, subject: &str) -> Result<()> {
        self.inspect(subject)?;
        for _ in self.browser.texts("#steps .row")? {
            self.browser.press("ArrowUp")?;
        }
        self.expect_text("#details h3", "Clear")?;
        for _ in self.browser.texts("#steps .row")? {
            self.browser.press("ArrowDown")?;
        }
        self.expect_canvas("#color", subject)?;
        self.expect_canvas("#stencil", &format!("{subject} --buffer stencil"))
    }

    fn serigraph(&self, arguments: &str) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.args(format!("{arguments} --size {SIDE}x{SIDE}").split(' '));
        let output = command.current_dir(self.folder).output()?;
        let notices = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{arguments}` failed: {notices}");
        Ok(())
    }

    fn inspect(&mut self, subject: &str) -> Result<()> {
        self.serigraph(&format!("inspect {subject} -o frame.html"))?;
        let page = self.folder.join("frame.html");
        self.browser.open(&format!("file://{}", page.display()))
    }

    fn render(&self, subject: &str) -> Result<RgbImage> {
        self.serigraph(&format!("render {subject} -o expected.png"))?;
        Ok(image::open(self.folder.join("expected.png"))?.into_rgb8())
    }

    fn click_pixel(&mut self, x: u32, y: u32) -> Result<()> {
        let center = [x, y].map(|along| (f64::from(along) + 0.5) / f64::from(SIDE));
        self.browser.click("#picture", center)
    }

    fn expect_canvas(&mut self, selector: &str, same_as: &str) -> Result<()> {
        let is_same = self.browser.canvas(selector)? == self.render(same_as)?;
        ensure!(is_same, "{selector} differs from `render {same_as}`");
        Ok(())
    }

    fn expect_text(&mut self, selector: &str, part: &str) -> Result<()> {
        let texts = self.browser.texts(selector)?;
        let is_found = texts.iter().any(|text| text.contains(part));
        ensure!(is_found, "no `{selector}` says {part:?}: {texts:?}");
        Ok(())
    }

    fn passed(&mut self, step: &str) -> Result<()> {
        if let Some(folder) = self.pictures {
            fs::create_dir_all(folder)?;
            self.browser
                .screenshot()?
                .save(folder.join(format!("{step}.png")))?;
        }
        println!("ok: {step}");
        Ok(())
    }
}
