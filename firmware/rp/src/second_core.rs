//! Core 1, which sleeps until core 0 hands it a closure through the FIFO.

use core::sync::atomic::{Ordering, fence};

use hal::multicore::{Multicore, Stack};
use hal::pac;
use hal::sio::SioFifo;
use serigraph_display::{STACK_BYTES, SecondCore};

use crate::hal;

type Job<'a> = &'a mut (dyn FnMut() + Send);

/// The running second core.
pub struct Core1 {
    fifo: SioFifo,
}

impl Core1 {
    pub(crate) fn launch(psm: &mut pac::PSM, ppb: &mut pac::PPB, mut fifo: SioFifo) -> Self {
        static STACK: Stack<{ STACK_BYTES / 4 }> = Stack::new();
        let stack = STACK.take().expect("core 1 is launched once");
        let launched = Multicore::new(psm, ppb, &mut fifo).cores()[1].spawn(stack, || serve());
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
