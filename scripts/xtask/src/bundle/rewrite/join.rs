//! Puts the file together: a header, the solution, then one module with the libraries. The
//! libraries go first if one of the solution's macros would otherwise reach into them.

use super::macros::would_capture;
use crate::bundle::syntax::{Source, range};
use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;
use std::fs;

/// `parent` names the module around the libraries.
pub fn file(problem: &Package, solution: &str, parent: &str, libraries: &str) -> Result<String> {
    let mut place = solution.len();
    if would_capture(solution, libraries)? {
        place = Source::new(solution)?.parse()?.attrs.last().map_or(0, |last| range(last).end);
    }
    let (above, below) = (solution[..place].trim_start(), &solution[place..]);
    let link = problem.homepage.iter().map(|link| format!(": {}", one_line(link))).join("");
    let header = format!("// {}{link}\n// Made by scripts/bundle.sh.\n", problem.name);
    Ok(format!("{header}\n{above}\n\nmod {parent} {{\n{libraries}}} // mod {parent}\n\n{below}"))
}

/// A library as a module, under its credits.
pub fn module(package: &Package, name: &str, text: &str) -> String {
    let mut credits = format!("{} {}", package.name, package.version);
    if !package.authors.is_empty() {
        credits += &format!(", by {}", one_line(&package.authors.join(", ")));
    }
    if let Some(license) = package.license.as_deref().map(one_line) {
        // Some licences ask for a notice of changes.
        credits += &format!(", licence {license}\n// Unused parts and comments were removed.");
    }
    for line in package.repository.iter().cloned().chain(copyright_lines(package)) {
        credits += &format!("\n// {}", one_line(&line));
    }
    format!("// {credits}\npub mod {name} {{\n{}\n}} // mod {name}\n", text.trim())
}

/// Those of the package's licence files.
fn copyright_lines(package: &Package) -> Vec<String> {
    let files =
        fs::read_dir(package.manifest_path.with_file_name("")).into_iter().flatten().flatten();
    let licences = files.filter(|file| file.file_name().to_string_lossy().starts_with("LICEN"));
    let texts = licences.flat_map(|file| fs::read_to_string(file.path())).sorted().join("\n");
    texts.lines().filter(|line| is_copyright(line)).unique().map(String::from).collect()
}

/// A notice goes on with a sign, a year or a name. A licence's own text goes on with `and` or `[yyyy]`.
fn is_copyright(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("Copyright ") else { return false };
    let has_year = rest.contains(|c: char| c.is_ascii_digit());
    !rest.contains("yyyy") && (has_year || !rest.starts_with(char::is_lowercase))
}

/// Only the file's root may take a crate's macros in this way.
pub fn macro_use(import: &str) -> String {
    format!("\n#[macro_use]\nextern crate {import} as _;\n")
}

/// Text from a manifest must not break out of its comment.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_licence_s_own_text_is_no_notice() {
        let notices = ["(c) 2015", "2019 statiolake", "The Project Developers", "bluss 2015"];
        let others = ["and Related Rights in the Work", "[yyyy] [name of copyright owner]"];
        assert!(notices.iter().all(|rest| is_copyright(&format!("Copyright {rest}"))));
        assert!(!others.iter().any(|rest| is_copyright(&format!("Copyright {rest}"))));
    }

    #[test]
    fn a_manifest_s_text_stays_in_its_comment() {
        assert_eq!(one_line("a\nfn main() {}\r"), "a fn main() {} ");
    }
}
