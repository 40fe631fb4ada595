//! GPIO pins by number.

use crate::hal::gpio::{self, DynBankId, DynPinId, Function, Pin, PullNone};

pub fn pin<F: Function>(number: u8) -> Pin<DynPinId, F, PullNone> {
    // SAFETY: `start` owns the GPIO bank, and a board gives each of its pins one job.
    let pin = unsafe {
        gpio::new_pin(DynPinId {
            bank: DynBankId::Bank0,
            num: number,
        })
    };
    match pin.try_into_function() {
        Ok(pin) => pin.into_pull_type(),
        Err(_) => panic!("a pin cannot do its job"),
    }
}
