//! `serigraph view`.

#[cfg(feature = "window")]
mod canvas;
#[cfg(feature = "window")]
mod reload;
#[cfg(feature = "window")]
mod viewer;
#[cfg(feature = "window")]
mod window;

use std::path::Path;

use anyhow::Result;

use crate::buffer::Buffer;
use crate::options::{PanelOptions, SortOption};
use crate::orbit::Orbit;
use crate::output;
use crate::stage::{Shot, Work};
use crate::subject::Source;

const FALLBACK_PICTURE: &str = "serigraph.png";

/// Shows a model or scene in a window, pixel for pixel as a panel will.
///
/// The model is baked again whenever one of its files, or its .shader file, is saved. With no
/// display, a picture is written to serigraph.png instead.
#[derive(clap::Parser)]
pub struct Args {
    #[command(flatten)]
    panel: PanelOptions,
    /// Start paused, at this frame.
    #[arg(long, value_name = "K")]
    frame: Option<u32>,
    /// What to show first.
    #[arg(long, default_value = "color")]
    buffer: Buffer,
    #[command(flatten)]
    sort: SortOption,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    orbit: Orbit,
    #[command(flatten)]
    work: Work,
}

pub fn run(args: Args) -> Result<()> {
    let shot = Shot {
        size: args.panel.panel().size,
        frame: args.frame.unwrap_or(0),
        orbit: args.orbit,
        buffer: args.buffer,
        sort: args.sort.for_source(&args.source)?,
    };
    let subject = args.source.load()?;
    #[cfg(feature = "window")]
    match winit::event_loop::EventLoop::new() {
        Ok(events) => return window::run(events, viewer::Viewer::new(args, subject, shot)),
        Err(_) => eprintln!("note: there is no display to open a window on"),
    }
    #[cfg(not(feature = "window"))]
    eprintln!("note: this program was built without the `window` feature");

    let path = std::path::absolute(Path::new(FALLBACK_PICTURE))?;
    output::png(&path, subject.files(), &shot.take(&subject, args.work)?)?;
    output::print(&format!("wrote {}\n", path.display()))
}
