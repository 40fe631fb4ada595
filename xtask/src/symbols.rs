//! What no firmware may link: an allocator, or floating point in software.

use anyhow::{Result, ensure};
use object::{Object, ObjectSymbol};

/// Fails if the program holds either. The whole program is searched, so the check covers
/// per-vertex and per-pixel code however that was inlined.
pub fn refuse_heap_and_floats(elf: &[u8]) -> Result<()> {
    let file = object::File::parse(elf)?;
    // The ESP32-C3's linker script gives an address to each routine of its ROM, used or not.
    let linked = file
        .symbols()
        .filter(|symbol| symbol.section_index().is_some());
    let mut names = Vec::from_iter(linked.filter_map(|symbol| symbol.name().ok()));
    ensure!(
        names.iter().any(|name| name.contains("serigraph")),
        "the program has been stripped of its symbols"
    );
    names.retain(|name| is_allocator(name) || is_soft_float(name));
    ensure!(names.is_empty(), "the program links {}", names.join(", "));
    Ok(())
}

/// Rust's entry points, anything of the `alloc` crate in either mangling, and C's.
fn is_allocator(name: &str) -> bool {
    [
        "__rust_alloc",
        "__rust_no_alloc_shim",
        "_ZN5alloc",
        "_5alloc",
    ]
    .iter()
    .any(|part| name.contains(part))
        || name == "malloc"
}

/// Arm's names, such as `__aeabi_fmul` and `__aeabi_ui2d`, and GCC's, such as `__mulsf3`.
fn is_soft_float(name: &str) -> bool {
    match (name.strip_prefix("__aeabi_"), name.strip_prefix("__")) {
        (Some(routine), _) => {
            routine.starts_with(['f', 'd']) || routine.ends_with("2f") || routine.ends_with("2d")
        }
        (None, Some(routine)) => {
            routine.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && (routine.contains("sf") || routine.contains("df"))
        }
        (None, None) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn routines_are_told_apart_by_name() {
        for name in [
            "__aeabi_fmul",
            "__aeabi_dcmplt",
            "__aeabi_ui2f",
            "__addsf3",
            "__fixdfsi",
        ] {
            assert!(is_soft_float(name), "{name}");
        }
        for name in [
            "_RNvCs1_7___rustc12___rust_alloc",
            "_ZN5alloc7raw_vec11finish_grow17h0E",
        ] {
            assert!(is_allocator(name), "{name}");
        }
        for name in [
            "__aeabi_uidiv",
            "__aeabi_memcpy4",
            "__udivdi3",
            "_ZN9serigraph5Cache8allocateE",
        ] {
            assert!(!is_soft_float(name) && !is_allocator(name), "{name}");
        }
    }
}
