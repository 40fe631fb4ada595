//! A QEMU plugin that counts how often each instruction runs.
//!
//! On exit it writes `counts.txt`: lines of a hexadecimal address and a count. An address may
//! come more than once. `cargo xtask bench-mcu --profile` compiles this file with plain `rustc`.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::fmt::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Id = u64;
type Handle = *mut c_void;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: Id, call: unsafe extern "C" fn(Id, Handle));
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        call: extern "C" fn(c_uint, &AtomicU64),
        flags: c_int,
        data: &'static AtomicU64,
    );
    fn qemu_plugin_register_atexit_cb(id: Id, call: extern "C" fn(Id, Handle), data: Handle);
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_vaddr(instruction: Handle) -> u64;
}

/// QEMU refuses version 1 from its release 9 on, and version 2 before it.
#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = if cfg!(qemu_9) { 2 } else { 1 };

/// Instructions that QEMU translated together, and so runs together.
struct Block {
    addresses: Vec<u64>,
    runs: AtomicU64,
}

static BLOCKS: Mutex<Vec<&Block>> = Mutex::new(Vec::new());

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: Id, _: Handle, _: c_int, _: *mut *mut c_char) -> c_int {
    // SAFETY: `id` is the one that QEMU gave this plugin.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
        qemu_plugin_register_atexit_cb(id, finished, std::ptr::null_mut());
    }
    0
}

unsafe extern "C" fn translated(_: Id, handle: Handle) {
    // SAFETY: QEMU keeps `handle` and its instructions valid during this call.
    unsafe {
        let block: &Block = Box::leak(Box::new(Block {
            addresses: (0..qemu_plugin_tb_n_insns(handle))
                .map(|index| qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(handle, index)))
                .collect(),
            runs: AtomicU64::new(0),
        }));
        BLOCKS.lock().unwrap().push(block);
        qemu_plugin_register_vcpu_tb_exec_cb(handle, entered, 0, &block.runs);
    }
}

extern "C" fn entered(_: c_uint, runs: &AtomicU64) {
    runs.fetch_add(1, Relaxed);
}

extern "C" fn finished(_: Id, _: Handle) {
    let mut text = String::new();
    for block in BLOCKS.lock().unwrap().iter() {
        for address in &block.addresses {
            writeln!(text, "{address:x} {}", block.runs.load(Relaxed)).unwrap();
        }
    }
    std::fs::write("counts.txt", text).unwrap();
}
