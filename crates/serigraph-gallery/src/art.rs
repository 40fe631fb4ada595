//! The meshes and textures that the build script in `art/` makes. A firmware holds only those
//! that its scenes name.

macro_rules! baked {
    ($($name:ident),*) => {$(
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
        }
    )*};
}

// Each has a `MESH`.
baked! {
    beam, cabinet, cloud, crystal, dais, duck, duckling, fern, hearth, island, islet, knot, palm_crowns,
    plinth, pot, room, waterfall
}

// Each has a `TEXTURE`.
baked! { bricks, flower, foam, frond, glow, noise, planet, stripes, title }
