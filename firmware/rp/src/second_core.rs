//! Core 1, which sleeps until core 0 hands it a closure through the FIFO.

use core::sync::atomic::{Ordering, fence};

use hal::multicore::Multicore;
use hal::pac;
use hal::sio::SioFifo;
use serigraph_display::SecondCore;

use crate::{hal, stack};

type Job<'a> = &'a mut (dyn FnMut() + Send);

/// The running second core.
pub struct Core1 {
    fifo: SioFifo,
}

impl Core1 {
    pub(crate) fn launch(psm: &mut pac::PSM, ppb: &mut pac::PPB, mut fifo: SioFifo) -> Self {
        // SAFETY: `start` calls this, and has taken the peripherals, which can be done only once.
        let memory = unsafe { stack::of_second_core() };
        // Launching writes core 1's arguments on its stack.
        stack::remove_guard();
        let launched = Multicore::new(psm, ppb, &mut fifo).cores()[1].spawn(memory, || serve());
        stack::guard_first_core();
        assert!(launched.is_ok(), "core 1 did not answer");
        Self { fifo }
    }
}

impl SecondCore for Core1 {
    fn join(&mut self, here: &mut dyn FnMut(), mut there: Job<'_>) {
        let job = &raw mut there;
        fence(Ordering::SeqCst);
        self.fifo.write_blocking(job as u32);
        here();
        self.fifo.read_blocking();
        fence(Ordering::SeqCst);
    }
}

fn serve() -> ! {
    stack::guard_second_core();
    // SAFETY: each core has its own end of the FIFO, and nothing else uses this one.
    let mut fifo = hal::Sio::new(unsafe { pac::Peripherals::steal() }.SIO).fifo;
    loop {
        let job = fifo.read_blocking() as *mut Job<'_>;
        fence(Ordering::SeqCst);
        // SAFETY: `join` keeps the job alive and untouched until the answer below. Panics abort.
        unsafe { (*job)() };
        fence(Ordering::SeqCst);
        fifo.write_blocking(0);
    }
}
