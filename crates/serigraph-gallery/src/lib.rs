//! Scenes that the desktop and the boards draw alike.
//!
//! A [`Scene`] builds frame K from integers alone and hands it to a [`Presenter`], which draws the
//! bands: a [`Framebuffer`] on the desktop, an SPI panel on a board. The bytes are the same.
//!
//! ```
//! use serigraph::prelude::Size;
//! use serigraph_gallery::{Framebuffer, SCENES};
//!
//! let scene = &SCENES[0];
//! let (mut pixels, mut scratch) = (vec![0; 240 * 240], vec![0; 4096]);
//! let mut presenter = Framebuffer::new(Size::new(240, 240), &mut pixels, &mut scratch)?;
//! scene.show(30, &mut vec![0; scene.extra_words], &mut presenter)?;
//! assert_ne!(pixels[120 * 240 + 120], pixels[0]);
//! # Ok::<(), serigraph::Error>(())
//! ```
//!
//! To add a scene, write a module in `scenes/` and name it in [`SCENES`]. Meshes and textures are
//! made by the build script in `art/`.

#![no_std]
#![forbid(unsafe_code)]

mod art;
mod layout;
mod motion;
mod scene;
mod scenes;
mod studio;

pub use scene::{Scene, SceneInput};
pub use scenes::{SCENES, find};
pub use serigraph::present::{Framebuffer, Presenter, Turntable, Viewpoint, WithBands};
