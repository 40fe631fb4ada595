//! The scenes.

mod blend_presets;
mod courtyard;
mod cutout;
mod cutout_shadow;
mod depth_lab;
mod dissolve;
mod glass;
mod hidden_outline;
mod jewel;
mod light_volume;
mod mask;
mod outline;
mod particles;
mod sets;
mod shadow_volume;
mod showcase;
mod silhouette;
mod smooth_edges;
mod sorting_problems;
mod two_pass;

use crate::scene::Scene;

/// Every scene. The first is the default.
pub const SCENES: &[Scene] = &[
    showcase::SCENE,
    jewel::SCENE,
    depth_lab::SCENE,
    blend_presets::SCENE,
    particles::SCENE,
    cutout::SCENE,
    cutout_shadow::SCENE,
    two_pass::SCENE,
    sorting_problems::SCENE,
    glass::SCENE,
    dissolve::SCENE,
    mask::SCENE,
    sets::SCENE,
    silhouette::SCENE,
    outline::SCENE,
    hidden_outline::SCENE,
    light_volume::SCENE,
    shadow_volume::SCENE,
    smooth_edges::SCENE,
];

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
