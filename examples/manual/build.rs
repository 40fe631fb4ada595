//! Makes the files that the manual's examples include.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    serigraph_bake::Baker::standalone()
        .bake("../../crates/serigraph-bake/tests/fixtures/tiles.gltf")?
        .write_for_cargo("robot")?;
    serigraph_shaderlab::Reader::new()
        .read("../../crates/serigraph-shaderlab/recipes/silhouette.shader")?
        .write_for_cargo("x_ray")?;
    Ok(())
}
