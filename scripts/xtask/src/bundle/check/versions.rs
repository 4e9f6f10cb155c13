//! Whether a judge's Rust is new enough for a file that ours compiles.
//!
//! Only its own compiler knows. Without that, clippy tells when each part of the standard library
//! became stable, but it does not see newer syntax.

use super::Refusal;
use crate::bundle::judges::{Judge, OLDEST_RUST, is_portable};
use crate::bundle::pipeline::Bundle;
use crate::programs::compiler::{Compiler, is_newer, minor};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

/// A judge that takes the file, if its Rust is new enough.
pub struct Listed<'a> {
    pub judge: &'a Judge,
    /// The one that stood in for its own.
    pub compiler: &'a Compiler,
    /// Those of its editions that the file passes in.
    pub editions: Vec<Edition>,
    /// The calls that its Rust lacks, or `None` if that could not be checked.
    pub too_new: Option<Vec<NewerCall>>,
}

#[derive(Clone)]
pub struct NewerCall {
    code: String,
    line: usize,
    /// The first that has it, such as `1.91`.
    rust: String,
}

impl<'a> Listed<'a> {
    /// `warnings` are clippy's, for this judge's Rust or an older one.
    pub fn new(
        judge: &'a Judge,
        compiler: &'a Compiler,
        editions: Vec<Edition>,
        warnings: Option<&[Diagnostic]>,
    ) -> Listed<'a> {
        let too_new = |warnings: &[Diagnostic]| {
            let calls = warnings.iter().filter_map(NewerCall::of);
            calls.filter(|call| is_newer(&call.rust, &judge.rust)).collect()
        };
        Listed { judge, compiler, editions, too_new: warnings.map(too_new) }
    }

    /// The Rust that the file needs, if the judge's is older.
    pub fn needs(&self, bundle: &Bundle) -> Option<&str> {
        let for_calls = self.too_new.iter().flatten().map(|call| call.rust.as_str());
        let for_syntax = bundle.libraries.iter().any(|it| is_portable(it)).then_some(OLDEST_RUST);
        let newest = for_calls.chain(for_syntax).max_by_key(|rust| minor(rust));
        newest.filter(|rust| is_newer(rust, &self.judge.rust))
    }

    /// If the judge's Rust is too old, with the calls that it lacks.
    pub fn refusal(&self, bundle: &Bundle) -> Option<Refusal<'a>> {
        let calls = self.too_new.iter().flatten().map(|call| call.line_in("main.rs"));
        let limit = format!("it needs Rust {}{}", self.needs(bundle)?, calls.unique().join(""));
        Some(Refusal { judge: self.judge, limit, defect: None })
    }
}

impl NewerCall {
    pub fn line_in(&self, file: &str) -> String {
        let NewerCall { code, line, rust } = self;
        format!("\n  {file}:{line}: `{code}` needs Rust {rust}")
    }

    /// From a warning that ends with "this item is stable since `1.91.0`".
    fn of(warning: &Diagnostic) -> Option<NewerCall> {
        let version = warning.message.rsplit('`').nth(1)?;
        let span = warning.spans.iter().find(|span| span.file_name == "main.rs")?;
        let line = span.text.first()?;
        let marked = line.text.chars().take(line.highlight_end - 1).skip(line.highlight_start - 1);
        let marked = String::from_iter(marked);
        let (name, _arguments) = marked.split_once('(').unwrap_or((&marked, ""));
        let rust = format!("1.{}", minor(version)?);
        Some(NewerCall { code: name.into(), line: span.line_start, rust })
    }
}
