//! Where a problem's generator is: in its binary's `--generate`, or else in `examples/generate.rs`.

use super::generator::Generator;
use crate::output::shown;
use crate::programs::cargo_build::{Profile, build};
use crate::programs::executable::Executable;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use gridkit_runner::rust_files_in;
use std::fs;
use std::path::{Path, PathBuf};

const EXAMPLE: &str = "examples/generate.rs";

/// `None` if the crate has no families. For most such crates, nothing has to be built.
pub fn find_generator(
    workspace: &Workspace,
    problem: &Package,
    build_binary: impl FnOnce() -> Result<Executable>,
) -> Result<Option<Generator>> {
    let source = source(problem);
    let cargo_run = format!("cargo run -q -p {}", problem.name);
    if has_command_line(problem)
        && let Some(own) =
            Generator::of(build_binary()?, cargo_run.clone(), &source, &workspace.root)?
    {
        return Ok(Some(own));
    }
    let example = problem.targets.iter().find(|it| it.src_path.ends_with(EXAMPLE));
    let Some(example) = example.filter(|_| !lists_no_family(&source)) else { return Ok(None) };
    let features = example.required_features.iter().map(|it| format!(" --features {it}"));
    let cargo_run =
        format!("{cargo_run}{} --example {}", String::from_iter(features), example.name);
    let program = build(workspace, problem, example, Profile::Dev);
    let program = program.context("the generator does not build")?;
    Generator::of(program, cargo_run, &source, &workspace.root)
}

pub fn no_generator(problem: &Package) -> String {
    let source = source(problem);
    if lists_no_family(&source) {
        return format!(
            "{} has no generator yet; write a family in {}",
            problem.name,
            shown(&source)
        );
    }
    format!("{} has no generator; scripts/template shows one", problem.name)
}

/// A problem with explanations keeps its families among them.
fn source(problem: &Package) -> PathBuf {
    let local = problem.manifest_path.with_file_name("src/local/generate.rs");
    let plain = problem.manifest_path.with_file_name("src/generate.rs");
    if local.exists() { local.into() } else { plain.into() }
}

/// Whether its binary may have gridkit's `--generate` and `--explain`.
pub fn has_command_line(problem: &Package) -> bool {
    let sources = rust_files_in(problem.manifest_path.with_file_name("").as_ref());
    let of_binary = sources.filter(|path| !path.ends_with(EXAMPLE));
    let mut texts = of_binary.flat_map(fs::read_to_string);
    texts.any(|text| text.contains("cli!") || text.contains("Cli::new"))
}

/// Whether the file says `FAMILIES = &[]`, as a new crate's does.
fn lists_no_family(source: &Path) -> bool {
    let is_empty_list = |item: &syn::Item| {
        let syn::Item::Const(constant) = item else { return false };
        let syn::Expr::Reference(list) = &*constant.expr else { return false };
        constant.ident == "FAMILIES"
            && matches!(&*list.expr, syn::Expr::Array(it) if it.elems.is_empty())
    };
    let text = fs::read_to_string(source).unwrap_or_default();
    syn::parse_file(&text).is_ok_and(|file| file.items.iter().any(is_empty_list))
}
