//! The scenes.

mod jewel;

use crate::Scene;

/// Every scene. The first is the default.
pub const SCENES: &[Scene] = &[jewel::SCENE];

/// The scene of [`SCENES`] with this name.
pub const fn find(name: &str) -> Option<&'static Scene> {
    let mut rest = SCENES;
    while let [scene, others @ ..] = rest {
        if scene.name.eq_ignore_ascii_case(name) {
            return Some(scene);
        }
        rest = others;
    }
    None
}
