//! The faults that can mean a stack overflow.

use std::error::Error;
use std::fmt;

/// A core faulted because its stack had run out.
#[derive(Clone, Copy, Debug)]
pub struct StackOverflow {
    /// 0 or 1.
    pub core: usize,
    /// The address of the instruction that faulted.
    pub pc: u32,
    /// How far the stack pointer was below the top of the stack, in bytes.
    pub depth: u32,
}

impl fmt::Display for StackOverflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { core, pc, depth } = self;
        write!(
            f,
            "stack overflow on core {core}, {depth} bytes deep, at {pc:#010x}"
        )
    }
}

impl Error for StackOverflow {}

/// A read or write that was refused.
#[derive(Debug)]
pub struct AccessFault {
    pub address: u32,
    cause: &'static str,
}

impl AccessFault {
    pub fn at(address: u32, cause: &'static str) -> Self {
        Self { address, cause }
    }
}

impl fmt::Display for AccessFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "an access to {:#010x} faulted: {}",
            self.address, self.cause
        )
    }
}

impl Error for AccessFault {}

/// An Armv8-M core's stack pointer went below its limit register.
#[derive(Debug)]
pub struct StackLimitFault;

impl fmt::Display for StackLimitFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the stack pointer passed MSPLIM")
    }
}

impl Error for StackLimitFault {}
