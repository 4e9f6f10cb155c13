//! What the judges accept. `scripts/README.md` says how each fact is known.

pub const ATCODER_CRATES: [(&str, &str); 2] = [("itertools", "0.14.0"), ("proconio", "0.5.0")];
pub const PROCONIO_MACROS: [&str; 2] = ["derive_readable", "fastout"];

pub struct Judge {
    pub name: &'static str,
    /// A submission may use any one of these.
    pub editions: &'static [&'static str],
    pub size_limit: usize,
}

pub const ATCODER: Judge = Judge { name: "AtCoder", editions: &["2024"], size_limit: 512 << 10 };
pub const JUDGES: [Judge; 4] = [
    ATCODER,
    Judge { name: "Codeforces", editions: &["2021", "2024"], size_limit: 64 << 10 },
    Judge { name: "Hydro", editions: &["2015"], size_limit: 128 << 10 },
    Judge { name: "Luogu", editions: &["2024"], size_limit: usize::MAX },
];
