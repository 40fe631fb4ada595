//! Bakes files written by the tests, and checks what the blob holds and what it draws.

mod decode;
mod files;
mod gltf;
mod obj;
mod options;
