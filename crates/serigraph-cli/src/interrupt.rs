//! Holds back Ctrl-C and similar signals while files are half written.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow};
use signal_hook::{consts, flag, low_level};

/// `SIGXFSZ` comes when a file grows past `ulimit -f`.
#[cfg(unix)]
const SIGNALS: [c_int; 4] = [
    consts::SIGINT,
    consts::SIGTERM,
    consts::SIGQUIT,
    consts::SIGXFSZ,
];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

/// A handler cannot be removed, so these are installed once.
static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(Handlers::install);

struct Handlers {
    /// While this is set, a signal has its usual effect at once.
    immediate: Arc<AtomicBool>,
    /// The last signal to arrive, or 0.
    pending: Arc<AtomicUsize>,
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let (immediate, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in SIGNALS {
            flag::register_usize(signal, Arc::clone(&pending), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&immediate))?;
        }
        Ok(Self { immediate, pending })
    }
}

/// Runs `work` to its end. A signal that arrives meanwhile then ends the program as usual.
pub fn deferred<T>(work: impl FnOnce() -> T) -> Result<T> {
    let handlers = (HANDLERS.as_ref()).map_err(|cause| anyhow!("cannot handle Ctrl-C: {cause}"))?;
    handlers.immediate.store(false, SeqCst);
    let result = work();
    handlers.immediate.store(true, SeqCst);
    match handlers.pending.load(SeqCst) {
        0 => {}
        signal => low_level::emulate_default_handler(signal as c_int)?,
    }
    Ok(result)
}
