//! From a crate to one file that compiles.

use super::compile::{Setup, Tools};
use super::gather::{Crate, Gathered, Inlining, gather};
use super::prune::{LINTS, prune};
use super::rewrite::{lints, rewrite};
use super::syntax::{layout, modules_in, words};
use super::{rejected, unused_imports};
use crate::defect::{Defect, Fault, blame};
use crate::programs::executable::Executable;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use std::collections::BTreeSet;

pub struct Bundle<'a> {
    pub text: String,
    /// The crates that the judge has to supply, as the workspace has them.
    pub imports: Vec<&'a Package>,
    /// Why one of them is imported although it is meant to be inlined.
    pub why_imported: Option<String>,
    /// Those of which the text holds a part.
    pub libraries: Vec<&'a Package>,
    pub is_pruned: bool,
}

/// Bundles one binary or example.
pub struct Pipeline<'a, 'b, T> {
    pub tools: &'a Tools<'a>,
    pub problem: &'a Package,
    pub target: &'a Target,
    /// Compiles a file. The caller gets the file that compiled, with this result for it.
    pub compile: &'b dyn Fn(&Bundle) -> Result<T, Fault>,
}

impl Tools<'_> {
    /// The submission, as its judge builds it.
    pub fn build_as_judge(&self, problem: &Package, target: &Target) -> Result<Executable> {
        let compile = |Bundle { text, imports, .. }: &Bundle| {
            let able = self.able_judges(imports)?;
            let meant = self.judges.meant_by(problem);
            let judge = able.iter().find(|judge| judge.name == meant.name).unwrap_or(&able[0]);
            Setup::of(self, judge, problem, text, imports)?.build(text, &[])
        };
        Ok(Pipeline { tools: self, problem, target, compile: &compile }.for_own_judge()?.1)
    }
}

/// A file that has not been compiled yet.
struct Uncompiled<'a> {
    pruned: Bundle<'a>,
    crates: Gathered<'a>,
    whole: String,
    /// The name of the module that holds the libraries.
    parent: String,
}

impl<'a, T> Pipeline<'a, '_, T> {
    pub fn with_imports(&self) -> Result<(Bundle<'a>, T), Fault> {
        self.compile_pruned_or_whole(self.assemble(&Inlining::default())?)
    }

    /// Inlines what the task's judge lacks, if the solution really uses it. If that judge is unknown
    /// and inlining fails, the import stays.
    pub fn for_own_judge(&self) -> Result<(Bundle<'a>, T), Fault> {
        let judges = &self.tools.judges;
        let judge = judges.of_task(self.problem);
        let missing = judges.inlined_for(judge);
        let writes_out_fastout = judge.is_none_or(|judge| !judge.crates.contains_key("proconio"));
        let mut inlining = Inlining { crates: judges.always_inlined(), writes_out_fastout };
        let mut importing = self.assemble(&inlining)?;
        let is_used = importing.pruned.imports.iter().any(|it| missing.contains(it.name.as_str()));
        if !is_used || importing.pruned.why_imported.is_some() {
            return self.compile_pruned_or_whole(importing);
        }
        inlining.crates.extend(missing);
        match self.assemble(&inlining).and_then(|file| self.compile_pruned_or_whole(file)) {
            Err(Fault::OfSolution(Defect::Refused(cause) | Defect::DoesNotCompile(cause)))
                if judge.is_none() =>
            {
                let cause = cause.lines().next().unwrap_or_default();
                importing.pruned.why_imported = Some(format!("inlining failed: {cause}"));
                self.compile_pruned_or_whole(importing)
            }
            inlined => inlined,
        }
    }

    /// What a procedural macro writes names crates as the judge has them. So with one of those, none
    /// of the registry's crates is inlined.
    fn assemble(&self, inlining: &Inlining) -> Result<Uncompiled<'a>, Fault> {
        let crates = self.gather(inlining)?;
        let why_imported = match crates.procedural_macro.clone() {
            Some(why) => why,
            None => {
                let file = self.join_and_prune(crates)?;
                let mut imports = file.pruned.imports.iter();
                match imports.find(|it| it.targets.iter().any(Target::is_proc_macro)) {
                    Some(package) => format!("uses a procedural macro, from {}", package.name),
                    None => return Ok(file),
                }
            }
        };
        let mut file = self.join_and_prune(self.gather(&Inlining::default())?)?;
        file.pruned.why_imported = Some(why_imported);
        Ok(file)
    }

    fn gather(&self, inlining: &Inlining) -> Result<Gathered<'a>, Fault> {
        let Pipeline { tools, problem, target, .. } = *self;
        let crates = gather(tools.workspace, &tools.judges, problem, target, inlining);
        let crates = crates.or_else(|error| {
            rejected::ask_cargo(tools, problem, target)?;
            Err(Fault::from(blame(error)))
        })?;
        if words(&crates.solution().text)?.contains("proconio_derive") {
            let cause = "no judge has proconio_derive by itself; write `use proconio::fastout;`";
            return Err(Defect::Refused(cause.into()).into());
        }
        Ok(crates)
    }

    fn join_and_prune(&self, crates: Gathered<'a>) -> Result<Uncompiled<'a>> {
        let Pipeline { tools, problem, .. } = *self;
        let (whole, parent) = rewrite(&crates)?;
        let probe = |text: &str| {
            tools.diagnostics(text, problem.edition, &crates.imports_of(text)?, &LINTS, &[])
        };
        let pruned = self.finish(&crates, prune(&whole, &parent, &probe)?, &parent)?;
        Ok(Uncompiled { pruned, crates, whole, parent })
    }

    /// Those of the crates that the task's judge lacks, as the compiler finds them under its `cfg`.
    fn without_unused_imports(
        &self,
        crates: &Gathered<'a>,
        text: String,
        libraries: &str,
    ) -> Result<String> {
        let Pipeline { tools, problem, .. } = *self;
        let imports = crates.imports_of(&text)?;
        let judge = tools.judges.of_task(problem);
        let is_lacking =
            |it: &Package| imports.contains(&it) && !judge.is_some_and(|own| own.has(it));
        let lacking = crates.imports.iter().filter(|(_, package)| is_lacking(package));
        let lacking = BTreeSet::from_iter(lacking.map(|(name, _)| name.as_str()));
        if lacking.is_empty() {
            return Ok(text);
        }
        let cfg = &tools.judges.meant_by(problem).cfg;
        let copy = unused_imports::without_exports(&text, libraries)?;
        let warnings =
            tools.diagnostics(&copy, problem.edition, &imports, &unused_imports::LINTS, cfg)?;
        let shorter = unused_imports::remove(&copy, &lacking, &warnings.unwrap_or_default())?;
        if shorter == copy {
            return Ok(text);
        }
        self.without_unused_imports(crates, shorter, libraries)
    }

    /// The text may name a crate that the task's judge does without, as in a macro that nothing calls.
    fn imports(&self, crates: &Gathered<'a>, text: &str) -> Result<Vec<&'a Package>> {
        let Pipeline { tools, problem, .. } = *self;
        let named = crates.imports_of(text)?;
        let Some(judge) = tools.judges.of_task(problem) else { return Ok(named) };
        let offered = Vec::from_iter(named.iter().copied().filter(|it| judge.has(it)));
        if offered == named {
            return Ok(named);
        }
        let messages = tools.diagnostics(text, problem.edition, &offered, &[], &judge.cfg)?;
        Ok(if messages.is_some_and(|all| all.is_empty()) { offered } else { named })
    }

    /// `libraries` names the module that holds them.
    fn finish(&self, crates: &Gathered<'a>, text: String, libraries: &str) -> Result<Bundle<'a>> {
        let text = lints::allow_in_libraries(&text, libraries)?;
        let text = self.without_unused_imports(crates, text, libraries)?;
        let modules = modules_in(&text, libraries)?;
        // The second crate of a name has an underscore after it.
        let is_left = |it: &&Crate| {
            let name = it.target.name.trim_end_matches('_');
            modules.iter().any(|module| module.trim_end_matches('_') == name)
        };
        Ok(Bundle {
            imports: self.imports(crates, &text)?,
            text: layout::tidy(&text)?,
            libraries: crates.libraries().iter().filter(is_left).map(|it| it.package).collect(),
            why_imported: None,
            is_pruned: true,
        })
    }

    /// Falls back on the whole file if only that compiles.
    fn compile_pruned_or_whole(&self, file: Uncompiled<'a>) -> Result<(Bundle<'a>, T), Fault> {
        let fault = match (self.compile)(&file.pruned) {
            Ok(compiled) => return Ok((file.pruned, compiled)),
            Err(fault) => fault,
        };
        if let Fault::OfSolution(Defect::DoesNotCompile(_)) = fault {
            rejected::ask_cargo(self.tools, self.problem, self.target)?;
            let mut whole = self.finish(&file.crates, file.whole, &file.parent)?;
            whole.is_pruned = false;
            whole.why_imported = file.pruned.why_imported.clone();
            if let Ok(compiled) = (self.compile)(&whole) {
                return Ok((whole, compiled));
            }
        }
        Err(self.with_lines(fault, &file.pruned))
    }

    /// Lets the user open the lines of the bundle that a defect names.
    pub fn with_lines(&self, fault: Fault, bundle: &Bundle) -> Fault {
        let Fault::OfSolution(defect) = fault else { return fault };
        let root = &self.tools.workspace.root;
        let kept = rejected::keep(root, &self.problem.name, self.target, &bundle.text, defect);
        kept.map_or_else(Fault::OfCheck, Fault::OfSolution)
    }
}
