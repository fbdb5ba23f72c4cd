//! How much code the attributes add to a game. The web's tests have the budget of the smallest download.

#![cfg(all(target_os = "linux", target_arch = "x86_64", debug_assertions))]

use std::process::Command;

/// For two fields, an `update` and a `draw`, with no optimisation.
const MOST_BYTES_OF_A_COMPONENT: u64 = 17_000;

fn code_bytes(program: &str) -> u64 {
    let sections = Command::new("size").args(["-A", program]).output().expect("it comes with the linker").stdout;
    let sections = String::from_utf8(sections).unwrap();
    let code = sections.lines().find_map(|line| line.strip_prefix(".text ")).unwrap();
    code.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_component_adds_little_code() {
    let ten = code_bytes(env!("CARGO_BIN_EXE_eleven_components")) - code_bytes(env!("CARGO_BIN_EXE_one_component"));
    assert!((1000..=MOST_BYTES_OF_A_COMPONENT).contains(&(ten / 10)), "a component takes {} bytes", ten / 10);
}
