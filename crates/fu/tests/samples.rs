//! Every pair in the problem's sample folder, through the real binary.

#[test]
fn samples() {
    gridkit::check_samples!();
}
