//! `TRYBUILD=overwrite` accepts new messages.

/// The compiler's own wording drifts, so messages are compared on the version that they were stored with.
const COMPARED_ON: &str = "rustc 1.95.";

#[test]
fn each_mistake_has_its_message_and_unusual_but_right_code_compiles() {
    let cases = trybuild::TestCases::new();
    cases.pass("right/*.rs");
    let version = std::process::Command::new("rustc").arg("--version").output().unwrap().stdout;
    if version.starts_with(COMPARED_ON.as_bytes()) {
        cases.compile_fail("wrong/*.rs");
    } else {
        eprintln!("skipped the messages, which are compared on {COMPARED_ON}x only");
    }
}
