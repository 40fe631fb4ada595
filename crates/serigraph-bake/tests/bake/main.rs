//! Bakes files written by the tests, and checks what the blob holds and what it draws.

mod animation;
mod blob;
mod compression;
mod decode;
mod drawing;
mod files;
mod gltf;
mod images;
mod obj;
mod options;
mod paths;
mod ply;
mod stl;
mod surface;
