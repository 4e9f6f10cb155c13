//! Saved failures keep their answers, and block only what is wrong.

use crate::sandbox::Sandbox;
use crate::stress::{NUMBERS, solving, source, stress, stress_again};

const FILE: &str = "target/stress/app/generated-4-0";
const WRONG_AT_4: &str = "if n == 4 { 0 } else { n }";

#[test]
fn one_fails_every_check_and_only_the_brute_force_renews_its_answer() {
    let sandbox = solving(WRONG_AT_4);
    sandbox.write("crates/app/examples/brute.rs", source("n"));
    let again = |reference| stress_again(&sandbox, "echo {size}", &["--min-size", "5"], reference);
    stress(&sandbox, "echo {size}", &[], "").expect(1, &[FILE, "delete its file"]);
    again("{ print }").expect(1, &[FILE, "wrong answer"]);
    again("").expect(1, &[FILE, "wrong answer"]);
    for wrong in ["{ print $1 * ($1 != 4) }", "{}"] {
        again(wrong).expect(2, &[&format!("disagrees with the saved answer {FILE}.out")]);
        assert_eq!(sandbox.read(&format!("{FILE}.out")), "4\n");
    }
    sandbox.run(&["bundle"]).expect(1, &[FILE, "wrong answer"]);

    sandbox.write("crates/app/examples/brute.rs", source(WRONG_AT_4));
    again("").expect(0, &["now has the answer of the brute force"]);
    sandbox.run(&["bundle"]).expect(0, &[]);
}

#[test]
fn a_command_s_failure_is_not_the_trusted_crate_s() {
    let sandbox = solving("n");
    sandbox.append("crates/app/Cargo.toml", "trusted = true");
    stress(&sandbox, NUMBERS, &[], "{ print 1 }").expect(1, &["app/command/generated-2-"]);
    sandbox.write("crates/app/src/main.rs", source("n + 1"));
    sandbox.run(&["bundle"]).expect(0, &[]);
}

#[test]
fn a_new_crate_starts_with_none() {
    let sandbox = Sandbox::with_libraries();
    sandbox.write("target/stress/app/newer.in", "2");
    sandbox.write("target/stress/app.old-1/older.in", "1");
    sandbox.run(&["new", "app"]).expect(0, &[]);
    assert!(!sandbox.path("target/stress/app").exists());
    let kept = ["app.old-1/older.in", "app.old-2/newer.in"];
    assert_eq!(kept.map(|file| sandbox.read(&format!("target/stress/{file}"))), ["1", "2"]);
}
