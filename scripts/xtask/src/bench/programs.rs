//! The programs that are timed against each other.

use crate::bundle::Bundler;
use crate::command::Words;
use crate::compiler::Built;
use crate::solver::Solver;
use crate::workspace::binary;
use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use std::fs;

/// The least that any solution must do. Its buffer is as large as gridkit's.
const READ_ONLY: &str = "fn main() {
    let mut buffer = [0; 16 * 1024];
    while std::io::Read::read(&mut std::io::stdin(), &mut buffer).unwrap() > 0 {}
}";

pub struct Program {
    pub name: String,
    pub words: Words,
    _built: Option<Built>,
}

pub struct Programs {
    read_only: Program,
    pub bundle: Program,
    pub local: Program,
    pub usual: Option<Program>,
    rivals: Vec<Program>,
}

impl Programs {
    pub fn build(
        bundler: &Bundler,
        problem: &Package,
        solver: &Solver,
        rivals: &[Words],
    ) -> Result<Programs> {
        let compile = |name: &str, text: &str| {
            let built = bundler.compiler.build(text, problem.edition.as_str(), &["-O".into()])?;
            let words = Words(vec![built.program.clone().into()]);
            anyhow::Ok(Program { name: name.into(), words, _built: Some(built) })
        };
        let bundle = |name: &str, target: &Target| {
            let bundle = bundler.assemble(problem, target)?;
            let crate_name = &target.name;
            ensure!(
                bundle.imports.is_empty(),
                "{crate_name} imports a crate, so plain rustc cannot build it"
            );
            compile(name, &bundle.text)
        };
        let given = |name: String, words: Words| Program { name, words, _built: None };

        let is_usual = |target: &&Target| target.src_path.ends_with("examples/usual.rs");
        let stand_alone =
            fs::read_to_string(problem.manifest_path.with_file_name("src/tests/usual.rs"));
        let usual = match (problem.targets.iter().find(is_usual), stand_alone) {
            (Some(example), _) => Some(bundle("usual", example)?),
            (None, Ok(text)) => Some(compile("usual", &text)?),
            (None, Err(_)) => None,
        };
        Ok(Programs {
            read_only: compile("read-only", READ_ONLY)?,
            bundle: bundle("bundle", binary(problem)?)?,
            local: given("local".into(), solver.words()),
            usual,
            rivals: rivals.iter().map(|words| given(words.to_string(), words.clone())).collect(),
        })
    }

    /// The baseline, the bundle, and then the others.
    pub fn all(&self) -> impl Iterator<Item = &Program> {
        [&self.read_only, &self.bundle, &self.local]
            .into_iter()
            .chain(&self.usual)
            .chain(&self.rivals)
    }
}
