//! Bakes files written by the tests, and checks what the blob holds and what it draws.

mod animation;
mod blob;
mod decode;
mod drawing;
mod files;
mod gltf;
mod obj;
mod options;
mod surface;
