//! The options of `serigraph view`.

use crate::buffer::Buffer;
use crate::options::{PanelOptions, SortOption};
use crate::orbit::Orbit;
use crate::shot::Work;
use crate::subject::Source;

/// Shows a model or scene in a window, pixel for pixel as a panel will.
///
/// It is loaded again whenever one of its files is saved, a shader's includes among them. With no
/// display, a picture is written to serigraph.png instead.
#[derive(clap::Parser)]
pub struct Args {
    #[command(flatten)]
    pub(super) panel: PanelOptions,
    /// Start paused, at this frame.
    #[arg(long, value_name = "K")]
    pub(super) frame: Option<u32>,
    /// What to show first.
    #[arg(long, default_value = "color")]
    pub(super) buffer: Buffer,
    #[command(flatten)]
    pub(super) sort: SortOption,
    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    pub(super) orbit: Orbit,
    #[command(flatten)]
    pub(super) work: Work,
}
