//! The few types that the units share.

#![no_std]
#![forbid(unsafe_code)]
