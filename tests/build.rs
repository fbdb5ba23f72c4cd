//! Finds out which tests can run on this machine, so that the others show as ignored and not as passed.

use std::{env, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_samples, has_sample_rigs, has_user_namespaces)");
    println!("cargo::rerun-if-env-changed=SAMPLE_FILES");
    let samples = env::var_os("SAMPLE_FILES").map_or_else(|| "../../shared/samples".into(), PathBuf::from);
    let samples = samples.canonicalize().ok();
    if let Some(folder) = &samples {
        println!("cargo::rustc-cfg=has_samples");
        if folder.join("dragonbones").is_dir() {
            println!("cargo::rustc-cfg=has_sample_rigs");
        }
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    println!("cargo::rustc-env=SAMPLE_FOLDER={}", samples.unwrap_or_default().display());
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") && can_unshare() {
        println!("cargo::rustc-cfg=has_user_namespaces");
    }
}

fn can_unshare() -> bool {
    let unshare = Command::new("unshare").args(["--map-root-user", "--mount", "true"]).output();
    unshare.is_ok_and(|output| output.status.success())
}
