//! Who is tested and who is trusted.

use super::Args;
use crate::command::CommandLine;
use crate::executable::Executable;
use crate::local_build::{Profile, build};
use crate::output::shown;
use crate::solution::Solution;
use crate::workspace::{Workspace, binary};
use anyhow::{Result, anyhow};
use cargo_metadata::{Package, Target};
use gridkit_runner::{Limits, Rules, Run, run, run_solution};
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// Who stands beside the crate, and in which role.
pub enum Cast<'a> {
    Alone,
    BruteForce(&'a Target),
    TrustedCommand(CommandLine),
    TestedCommand(CommandLine),
}

pub struct Sides {
    /// `None` if the crate runs alone.
    pub trusted: Option<Side>,
    pub tested: Side,
    pub rules: Rules,
}

pub struct Side {
    pub name: String,
    program: Program,
    pub limits: Limits,
}

enum Program {
    Crate(Executable),
    BruteForce(Executable),
    Command(CommandLine),
}

impl<'a> Cast<'a> {
    pub fn of(
        args: &Args,
        workspace: &Workspace,
        problem: &'a Package,
        rules: &Rules,
    ) -> Result<Cast<'a>> {
        let solution = binary(problem)?;
        let programs = problem.targets.iter().filter(|it| it.is_bin() || it.is_example());
        let is_brute_force = |it: &&Target| it.name == "brute" || it.name.ends_with("-brute");
        let mut brute_forces = programs.filter(|&it| it != solution).filter(is_brute_force);
        if args.command.is_empty() {
            let only = brute_forces.at_most_one().map_err(|all| {
                anyhow!("keep one brute force of {}", all.map(|it| &it.name).join(", "))
            })?;
            return Ok(only.map_or(Cast::Alone, Cast::BruteForce));
        }
        let line = CommandLine(args.command.clone());
        if rules.is_trusted && !args.reference {
            return Ok(Cast::TestedCommand(line));
        }
        let named = brute_forces.find(|target| is_cargo_s_output(&line, target, workspace));
        Ok(named.map_or(Cast::TrustedCommand(line), Cast::BruteForce))
    }

    /// The first line of the output.
    pub fn announcement(&self, problem: &Package) -> String {
        let (own, other) = (format!("the crate {}", problem.name), self.other_name());
        match self {
            Cast::Alone => format!("Testing {own} alone, since it has no examples/brute.rs."),
            Cast::TestedCommand(_) => format!("Trusting {own}, and testing {other}."),
            _ => format!("Trusting {other}, and testing {own}."),
        }
    }

    fn other_name(&self) -> String {
        match self {
            Cast::Alone => String::new(),
            Cast::BruteForce(it) => format!("the brute force {}", shown(it.src_path.as_ref())),
            Cast::TrustedCommand(line) | Cast::TestedCommand(line) => {
                format!("the command `{}`", line.to_string().replace('\n', " "))
            }
        }
    }
}

/// `target/debug/brute` is that of whichever crate was built last, but this crate's is meant.
fn is_cargo_s_output(line: &CommandLine, target: &Target, workspace: &Workspace) -> bool {
    let [program] = &line.0[..] else { return false };
    let Ok(program) = fs::canonicalize(program) else { return false };
    let builds = fs::canonicalize(workspace.root.join("target"));
    builds.is_ok_and(|builds| program.starts_with(builds))
        && program.file_stem().is_some_and(|name| name == target.name.as_str())
}

impl Sides {
    pub fn new(
        cast: &Cast,
        workspace: &Workspace,
        problem: &Package,
        checked: &Executable,
        rules: Rules,
    ) -> Result<Sides> {
        let limits = rules.limits;
        let name = format!("the crate {}", problem.name);
        let own = Side { name, program: Program::Crate(checked.clone()), limits };
        let other = |program, limits| Side { name: cast.other_name(), program, limits };
        // The task's memory limit is not meant for a brute force.
        let roomy = Limits { memory: limits.memory.max(Limits::GENEROUS.memory), ..limits };
        let (trusted, tested) = match cast {
            Cast::Alone => (None, own),
            Cast::BruteForce(target) => {
                let built = build(workspace, problem, target, Profile::Stress)?;
                (Some(other(Program::BruteForce(built), roomy)), own)
            }
            Cast::TrustedCommand(line) => (Some(other(Program::Command(line.clone()), roomy)), own),
            Cast::TestedCommand(line) => (Some(own), other(Program::Command(line.clone()), limits)),
        };
        Ok(Sides { trusted, tested, rules })
    }

    pub fn checks_answers(&self) -> bool {
        self.trusted.is_some() || self.rules.checker.is_some()
    }
}

impl Side {
    pub fn is_crate(&self) -> bool {
        matches!(self.program, Program::Crate(_))
    }

    /// A run that may give a verdict.
    pub fn run(&self, input: &Path, solution: &Solution) -> Result<Run> {
        match self.program {
            Program::Crate(_) => solution.run(input, self.limits),
            _ => self.run_within(input, self.limits),
        }
    }

    pub fn run_within(&self, input: &Path, limits: Limits) -> Result<Run> {
        match &self.program {
            Program::Crate(it) | Program::BruteForce(it) => run_solution(&it.path, input, limits),
            Program::Command(line) => run(&mut line.command(), Some(input), Some(limits)),
        }
    }
}
