//! Who is tested and who is trusted.

use super::Args;
use crate::output::shown;
use crate::programs::cargo_build::{Profile, build};
use crate::programs::command::CommandLine;
use crate::programs::executable::Executable;
use crate::programs::solution::Solution;
use crate::workspace::{Workspace, binary, is_brute_force};
use anyhow::{Result, anyhow};
use cargo_metadata::{Package, Target};
use gridkit_runner::{Limits, Rules, Run, run, run_solution};
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// Who stands beside the crate, and in which role.
pub enum Roles<'a> {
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

impl<'a> Roles<'a> {
    pub fn of(
        args: &Args,
        workspace: &Workspace,
        problem: &'a Package,
        rules: &Rules,
    ) -> Result<Roles<'a>> {
        let solution = binary(problem)?;
        let mut brute_forces =
            problem.targets.iter().filter(|&it| it != solution && is_brute_force(it));
        if args.command.is_empty() {
            let only = brute_forces.at_most_one().map_err(|all| {
                anyhow!("keep one brute force of {}", all.map(|it| &it.name).join(", "))
            })?;
            return Ok(only.map_or(Roles::Alone, Roles::BruteForce));
        }
        let line = CommandLine(args.command.clone());
        if rules.is_trusted && !args.reference {
            return Ok(Roles::TestedCommand(line));
        }
        let named = brute_forces.find(|target| is_cargo_s_output(&line, target, workspace));
        Ok(named.map_or(Roles::TrustedCommand(line), Roles::BruteForce))
    }

    /// The first line of the output.
    pub fn announcement(&self, problem: &Package) -> String {
        let (own, other) = (format!("the crate {}", problem.name), self.other_name());
        match self {
            Roles::Alone => format!("Testing {own} alone, since it has no examples/brute.rs."),
            Roles::TestedCommand(_) => format!("Trusting {own}, and testing {other}."),
            _ => format!("Trusting {other}, and testing {own}."),
        }
    }

    fn other_name(&self) -> String {
        match self {
            Roles::Alone => String::new(),
            Roles::BruteForce(it) => format!("the brute force {}", shown(it.src_path.as_ref())),
            Roles::TrustedCommand(line) | Roles::TestedCommand(line) => {
                format!("the command `{}`", line.to_string().replace('\n', " "))
            }
        }
    }
}

/// Whether the command is a path such as `target/debug/brute`. That file belongs to whichever crate
/// was built last, but the user means this crate's.
fn is_cargo_s_output(line: &CommandLine, target: &Target, workspace: &Workspace) -> bool {
    let [program] = &line.0[..] else { return false };
    let Ok(program) = fs::canonicalize(program) else { return false };
    let builds = fs::canonicalize(workspace.root.join("target"));
    builds.is_ok_and(|builds| program.starts_with(builds))
        && program.file_stem().is_some_and(|name| name == target.name.as_str())
}

impl Sides {
    pub fn new(
        roles: &Roles,
        workspace: &Workspace,
        problem: &Package,
        checked: &Executable,
        rules: Rules,
    ) -> Result<Sides> {
        let limits = rules.limits;
        let name = format!("the crate {}", problem.name);
        let own = Side { name, program: Program::Crate(checked.clone()), limits };
        let other = |program, limits| Side { name: roles.other_name(), program, limits };
        // The task's memory limit is not meant for a brute force.
        let roomy = Limits { memory: limits.memory.max(Limits::GENEROUS.memory), ..limits };
        let (trusted, tested) = match roles {
            Roles::Alone => (None, own),
            Roles::BruteForce(target) => {
                let built = build(workspace, problem, target, Profile::Stress(&[]))?;
                (Some(other(Program::BruteForce(built), roomy)), own)
            }
            Roles::TrustedCommand(line) => {
                (Some(other(Program::Command(line.clone()), roomy)), own)
            }
            Roles::TestedCommand(line) => {
                (Some(own), other(Program::Command(line.clone()), limits))
            }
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

    pub fn is_brute_force(&self) -> bool {
        matches!(self.program, Program::BruteForce(_))
    }

    /// Within the side's own limits. If the crate is too slow, the judge's build of it decides.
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
