//! `TRYBUILD=overwrite` accepts new messages.

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the compiler's wording drifts, and these were stored with Rust 1.95")]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("wrong/*.rs");
}
