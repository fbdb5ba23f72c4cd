//! `TRYBUILD=overwrite` accepts new messages.

#[test]
fn unusual_but_right_code_compiles() {
    trybuild::TestCases::new().pass("right/*.rs");
}

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the compiler's wording drifts, and these were stored with Rust 1.95")]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("wrong/*.rs");
}
