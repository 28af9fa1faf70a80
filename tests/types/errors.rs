/// trybuild compiles in a folder of its own, so the cases find their files by a variable from `.cargo/config.toml`.
#[test]
fn bad_calls_get_one_clear_error_each() {
    trybuild::TestCases::new().compile_fail("tests/errors/*.rs");
}
