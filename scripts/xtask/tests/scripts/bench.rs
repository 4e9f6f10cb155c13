//! `bench.sh`, on the real workspace, where the release builds are kept.

use crate::sandbox::run_in_repository as run;

#[test]
fn the_benchmark_holds_every_answer_against_the_bundle_s() {
    let table = [
        "read-only  bundle  local  usual  lean",
        "worst ratio",
        "bytes an added cell",
        "All answers agree.",
    ];
    run(&["bench", "fu", "--rounds", "3", "--tenfold"]).expect(0, &table);
    run(&["bench", "fu", "--rounds", "3", "--vs", "echo 'no idea'"])
        .expect(1, &["actual:   no idea"]);
}
