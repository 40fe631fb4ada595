//! Masks, outlines, dissolves and other effects as ready Serigraph materials.

#![no_std]
#![forbid(unsafe_code)]
