//! Sets `cfg(model)` when there is a baked model to show.

fn main() {
    println!("cargo::rerun-if-env-changed=SERIGRAPH_MODEL");
    println!("cargo::rustc-check-cfg=cfg(model)");
    if std::env::var_os("SERIGRAPH_MODEL").is_some() {
        println!("cargo::rustc-cfg=model");
    }
}
