//! Every pair in the problem's sample folder, through the real binary.

#[test]
fn samples() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../judge-samples/arc040d");
    gridkit::testing::check_samples(env!("CARGO_BIN_EXE_arc040d"), folder);
}
