//! `--generate` keeps its bytes from release to release.

use crate::sandbox::solver;

/// Each family's hash for seed 1, at size 9 and at the judge's largest.
const PINNED: [(&str, &str, u64, u64); 16] = [
    ("arc040d", "random", 0xa46cb651d6dae51a, 0x4a8e78cb114c4c1a),
    ("arc040d", "open", 0x795f6c8e419247e9, 0x07cca78474cb693e),
    ("arc040d", "route", 0x864f6c59efb23c7a, 0x6de57866d59f11ba),
    ("arc040d", "blocks", 0x6dc5b04bf9223c4a, 0x49fd766b7f025a62),
    ("arc040d", "long-run", 0x85623401ab64c95b, 0x7d0639a02c5cba6a),
    ("arc040d", "long-run-loop", 0xf19bfa5dd28fb5f3, 0x7b285da8be556ce8),
    ("arc040d", "two-walks", 0x869f51c23c8c2fde, 0x8807db692723a0c0),
    ("blockade", "random", 0xf0e3a149037e05fe, 0x458fe48e4d45e375),
    ("blockade", "dense", 0xe53b7a461471fb7e, 0xca35318e0b1b7b2b),
    ("blockade", "sparse", 0xc5c69c20228cdb7a, 0x1646499879697e72),
    ("blockade", "black", 0xa8ce2187069fb8bb, 0xef15e84415ca8eba),
    ("blockade", "diagonal", 0x140d66e399354d5b, 0x7b84ce2daad80d5a),
    ("blockade", "near-miss", 0x12a200b12e464560, 0xd1c34f0db39074ea),
    ("fu", "random", 0x71fef6bb216be7cf, 0xac2038f76955e4ee),
    ("fu", "opening", 0x8e836ebc1461850f, 0x16101ccb2428088c),
    ("fu", "locked", 0x14d40f43a2f8836b, 0xcc1c85fdde5b79c2),
];

/// FNV-1a, since std's hash may change.
fn hash(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[test]
fn every_family_keeps_its_bytes() {
    for (problem, family, small, large) in PINNED {
        let args = ["--generate", family, "--seed", "1", "--size", "9"];
        let hashes = [&args[..], &args[..4]].map(|args| hash(&solver(problem, args)));
        assert_eq!(hashes, [small, large], "{problem}, {family}");
    }
}

#[test]
fn every_family_is_pinned() {
    for problem in ["arc040d", "blockade", "fu"] {
        let families = solver(problem, &["--describe"]).lines().count() - 1;
        assert_eq!(PINNED.iter().filter(|pin| pin.0 == problem).count(), families, "{problem}");
    }
}
