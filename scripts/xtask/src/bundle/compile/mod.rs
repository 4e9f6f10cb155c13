//! The compiler, with the crates that a judge would give it.

mod judge_crates;
mod setup;

use super::judges::{Judge, Judges};
use crate::defect::Defect;
use crate::programs::compiler::{Compiler, is_newer, minor};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Edition, Package, Target};
use itertools::Itertools;
pub use setup::Setup;
use std::path::Path;

pub struct Tools<'a> {
    pub workspace: &'a Workspace,
    pub judges: Judges,
    pub compiler: Compiler,
    /// Those of rustup's that may be nearer to a judge's.
    older_compilers: Vec<Compiler>,
}

impl<'a> Tools<'a> {
    pub fn new(workspace: &'a Workspace, rustc: Option<&Path>) -> Result<Tools<'a>> {
        let judges = Judges::load(&workspace.root)?;
        let compiler = Compiler::find(workspace, rustc)?;
        let is_older = |name: &str| name.starts_with("1.") && is_newer(&compiler.version, name);
        let older_compilers = Compiler::installed(&workspace.root, is_older);
        Ok(Tools { workspace, judges, compiler, older_compilers })
    }

    /// The judge's own version, or else the next newer one: what that rejects, the judge does too.
    pub fn nearest_compiler(&self, judge: &Judge) -> &Compiler {
        let able = self.older_compilers.iter().filter(|it| !is_newer(&judge.rust, &it.version));
        able.min_by_key(|it| minor(&it.version)).unwrap_or(&self.compiler)
    }

    /// The judges that have every import. It is an error if there is none.
    pub fn able_judges(&self, imports: &[&Package]) -> Result<Vec<&Judge>, Defect> {
        let mut able = self.judges.all.iter().collect_vec();
        for package in imports {
            let lacking = able.extract_if(.., |judge| !judge.has(package)).collect_vec();
            if able.is_empty() {
                return Err(Defect::Refused(missing(package, &lacking)));
            }
        }
        Ok(able)
    }

    /// The flags with which rustc finds the judge's versions of the imports.
    pub fn crate_flags(
        &self,
        compiler: &Compiler,
        judge: &Judge,
        imports: &[&Package],
    ) -> Result<Vec<String>> {
        if imports.is_empty() {
            return Ok(Vec::new());
        }
        ensure!(
            compiler.knows_2024(),
            "rustc {} is too old to check a file with imports, which takes 1.85",
            compiler.version
        );
        judge_crates::build(&self.workspace.root, compiler, judge, imports)
    }

    /// The errors and the warnings of these lints, or `None` if the imports cannot be had.
    pub fn diagnostics(
        &self,
        text: &str,
        edition: Edition,
        imports: &[&Package],
        lints: &[&str],
        cfg: &[String],
    ) -> Result<Option<Vec<Diagnostic>>> {
        // If the file still has these imports after pruning, the check reports the same error.
        let Ok(able) = self.able_judges(imports) else { return Ok(None) };
        let Ok(mut flags) = self.crate_flags(&self.compiler, able[0], imports) else {
            return Ok(None);
        };
        flags.extend(["-O".into(), "--cap-lints=allow".into()]);
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(cfg.iter().map(|name| format!("--cfg={name}")));
        self.compiler.diagnostics(text, edition.as_str(), &flags).map(Some)
    }
}

fn missing(package: &Package, judges: &[&Judge]) -> String {
    let name = &package.name;
    let with_crates = judges.iter().filter(|judge| !judge.crates.is_empty());
    let theirs = with_crates.map(|judge| format!("{}'s", judge.name)).join(" or ");
    let theirs = if theirs.is_empty() { "any judge's" } else { &theirs };
    let cause = if package.targets.iter().any(Target::is_proc_macro) {
        format!("{name} is a procedural macro, which cannot be inlined,")
    } else {
        format!("the crate {name} is not inlined,")
    };
    format!("{cause} and not among {theirs} (see scripts/judges.toml)")
}
