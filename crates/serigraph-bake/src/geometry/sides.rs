//! Decides which faces are culled, for formats that do not say.

use super::connectivity::Components;
use crate::scene::{Scene, Sides};

/// Replaces [`Sides::WhereOpen`]. A material becomes double-sided if any of its triangles is in an
/// open component, and its surfaces then record those that are not.
pub(crate) fn settle(scene: &mut Scene) {
    let is_unsettled = Vec::from_iter(scene.materials.iter().map(|m| m.sides == Sides::WhereOpen));
    if !is_unsettled.contains(&true) {
        return;
    }
    let mut closed = Components::new(scene.triangles()).closed().into_iter();
    for (key, surface) in &mut scene.surfaces {
        let own = Vec::from_iter(closed.by_ref().take(surface.triangles.len()));
        if is_unsettled[key.material] && own.contains(&false) {
            scene.materials[key.material].sides = Sides::Both;
            surface.closed = own;
        }
    }
    for material in &mut scene.materials {
        if material.sides == Sides::WhereOpen {
            material.sides = Sides::Front;
        }
    }
}
