//! Draws a benchmark scene into a whole framebuffer.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use serigraph::prelude::*;
use serigraph::{Error, Workers};
pub use serigraph_scenes::{FRAMES, NAMES};
use serigraph_scenes::{Scene, Visitor};
use serigraph_workloads::picture::{self, RgbImage};

/// Each thread's pool, for a scene that sorts in one.
const POOL_WORDS: usize = 1 << 16;

type DrawFrame = Box<dyn FnMut(usize, &mut [u16]) -> Result<(), Error>>;

/// A scene with its threads and memory, ready to draw.
pub struct Player {
    size: Size,
    framebuffer: Vec<u16>,
    draw_frame: DrawFrame,
}

impl Player {
    /// A player for the scene called `name`.
    pub fn new(name: &str, width: u32, height: u32, threads: NonZeroUsize) -> Result<Self> {
        let size = Size::new(width, height);
        let draw_frame = serigraph_scenes::visit(name, Setup { size, threads })
            .with_context(|| format!("no scene `{name}`; there are {}", NAMES.join(", ")))??;
        Ok(Self {
            size,
            framebuffer: vec![0; width as usize * height as usize],
            draw_frame,
        })
    }

    /// Submits, sorts, clears and draws the frame at `index`.
    pub fn draw(&mut self, index: usize) -> Result<&[u16], Error> {
        (self.draw_frame)(index, &mut self.framebuffer)?;
        Ok(&self.framebuffer)
    }

    /// Draws every frame.
    pub fn pictures(&mut self) -> Result<Vec<RgbImage>, Error> {
        let Size { width, height } = self.size;
        (0..FRAMES)
            .map(|index| Ok(picture::from_rgb565(width, height, self.draw(index)?)))
            .collect()
    }
}

struct Setup {
    size: Size,
    threads: NonZeroUsize,
}

impl Visitor for Setup {
    type Output = Result<DrawFrame>;

    fn visit<S: Scene>(self) -> Result<DrawFrame> {
        let mut slots: Vec<_> = (0..S::OBJECTS).map(|_| DrawSlot::EMPTY).collect();
        // A size that no frame can have is refused before a framebuffer is made for it.
        S::prepare(0, self.size, &mut slots)?;
        let mut workers = Workers::new(self.threads)?;
        if let Some(order) = S::ORDER {
            workers = workers.sort(order, POOL_WORDS);
        }
        Ok(Box::new(move |index, framebuffer| {
            workers.draw(&S::prepare(index, self.size, &mut slots)?, framebuffer)
        }))
    }
}

#[cfg(test)]
mod tests {
    use serigraph_workloads::picture::{MOST_WRONG, REFERENCE_SIDE};
    use serigraph_workloads::{BUILT_IN, Workloads};

    use super::*;

    fn pictures(scene: &str) -> Vec<RgbImage> {
        let player = Player::new(scene, REFERENCE_SIDE, REFERENCE_SIDE, NonZeroUsize::MIN);
        player.unwrap().pictures().unwrap()
    }

    #[test]
    fn every_scene_matches_llvmpipe() {
        let workloads = Workloads::load(BUILT_IN.as_ref()).unwrap();
        let shares: Vec<_> = (workloads.scenes.iter())
            .map(|scene| {
                (
                    &scene.name,
                    workloads
                        .wrong_share(scene, &pictures(&scene.name))
                        .unwrap()
                        .unwrap(),
                )
            })
            .collect();
        assert!(
            shares.iter().all(|&(_, share)| share <= MOST_WRONG),
            "{shares:#?}"
        );
    }

    #[test]
    fn the_variants_of_the_torus_give_its_bytes() {
        let torus = pictures("torus");
        assert!(pictures("torus-stencil") == torus);
        assert!(pictures("torus-custom") == torus);
    }
}
