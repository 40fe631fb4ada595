//! The Cortex-M0+ memory protection unit, as far as stack guards use it.
//!
//! Only regions that allow no access have an effect. Regions that overlap are not prioritised.

use std::ops::Range;

use crate::fault::AccessFault;

const CTRL: u32 = 0xe000_ed94;
const RNR: u32 = 0xe000_ed98;
const RBAR: u32 = 0xe000_ed9c;
const RASR: u32 = 0xe000_eda0;

const ENABLE: u32 = 1;
/// In `RBAR`: the low bits select a region.
const VALID: u32 = 1 << 4;

#[derive(Clone, Copy, Default)]
struct Region {
    base: u32,
    attributes: u32,
}

impl Region {
    /// A region has eight subregions, each with a bit that disables it.
    fn denied(self) -> impl Iterator<Item = Range<u64>> {
        let Self { base, attributes } = self;
        let denies = attributes & ENABLE != 0 && attributes >> 24 & 7 == 0;
        let size = 2_u64 << (attributes >> 1 & 31);
        let base = u64::from(base) & !(size - 1);
        (0..8)
            .filter(move |index| denies && attributes >> (8 + index) & 1 == 0)
            .map(move |index| base + index * size / 8..base + (index + 1) * size / 8)
    }
}

#[derive(Default)]
pub struct Mpu {
    control: u32,
    selected: usize,
    regions: [Region; 8],
    /// What the registers deny, and the end of the highest range, to pass most accesses quickly.
    denied: Vec<Range<u64>>,
    denied_end: u64,
}

impl Mpu {
    #[inline]
    pub fn check(&self, address: u32, bytes: u32) -> Result<(), AccessFault> {
        let (start, end) = (u64::from(address), u64::from(address) + u64::from(bytes));
        let overlaps = |range: &Range<u64>| start.max(range.start) < end.min(range.end);
        if start < self.denied_end && self.denied.iter().any(overlaps) {
            return Err(AccessFault::at(address, "the MPU forbids it"));
        }
        Ok(())
    }

    /// Reads a register, unless the address is not the MPU's.
    pub fn read(&self, address: u32) -> Option<u32> {
        let (number, region) = (self.selected as u32, self.regions[self.selected]);
        match address {
            CTRL => Some(self.control),
            RNR => Some(number),
            RBAR => Some(region.base | number),
            RASR => Some(region.attributes),
            _ => None,
        }
    }

    /// Writes a register, unless the address is not the MPU's.
    pub fn write(&mut self, address: u32, value: u32) -> Option<()> {
        match address {
            CTRL => self.control = value,
            RNR => self.selected = value as usize & 7,
            RBAR => {
                if value & VALID != 0 {
                    self.selected = value as usize & 7;
                }
                self.regions[self.selected].base = value & !0xff;
            }
            RASR => self.regions[self.selected].attributes = value,
            _ => return None,
        }
        self.denied.clear();
        if self.control & ENABLE != 0 {
            self.denied
                .extend(self.regions.into_iter().flat_map(Region::denied));
        }
        self.denied_end = self.denied.iter().map(|range| range.end).max().unwrap_or(0);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The guard of `rp2040-hal`: the third 32 bytes of a 256-byte region.
    #[test]
    fn only_the_enabled_subregions_of_an_enabled_mpu_deny() {
        let mut mpu = Mpu::default();
        mpu.write(RBAR, 0x2000_0100 | VALID | 3);
        mpu.write(RASR, 0b1111_1011 << 8 | 7 << 1 | ENABLE);
        assert!(mpu.check(0x2000_0140, 4).is_ok());

        mpu.write(CTRL, 5);
        let allowed = [0x13c, 0x140, 0x15c, 0x160].map(|at| mpu.check(0x2000_0000 + at, 4).is_ok());
        assert_eq!(allowed, [true, false, false, true]);
        assert!(mpu.check(0x2000_0000, 0x1000).is_err(), "a copy across it");

        let full_access = 3 << 24;
        mpu.write(RASR, full_access | 7 << 1 | ENABLE);
        assert!(mpu.check(0x2000_0140, 4).is_ok());
    }
}
