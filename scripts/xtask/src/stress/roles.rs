//! Who is tested and who is trusted.

use super::Args;
use crate::bundle::Tools;
use crate::command::CommandLine;
use crate::judging::Sides;
use crate::judging::solution::{Kind, Solution, built, command};
use crate::output::shown;
use crate::programs::cargo_build::{Profile, build};
use crate::programs::executable::Executable;
use crate::workspace::{Workspace, binary, is_brute_force};
use anyhow::{Result, anyhow};
use cargo_metadata::{Package, Target};
use gridkit_runner::{Limits, Rules};
use itertools::Itertools;

/// Who stands beside the crate, and in which role.
pub enum Roles<'a> {
    Alone,
    BruteForce(&'a Target),
    TrustedCommand(CommandLine),
    TestedCommand(CommandLine),
}

impl<'a> Roles<'a> {
    pub fn of(args: &Args, problem: &'a Package, rules: &Rules) -> Result<Roles<'a>> {
        if !args.command.is_empty() {
            let line = CommandLine(args.command.clone());
            let is_tested = rules.is_trusted && !args.reference;
            return Ok(if is_tested {
                Roles::TestedCommand(line)
            } else {
                Roles::TrustedCommand(line)
            });
        }
        let solution = binary(problem)?;
        let brute_forces =
            problem.targets.iter().filter(|&it| it != solution && is_brute_force(it));
        let only = brute_forces.at_most_one().map_err(|all| {
            anyhow!("keep one brute force of {}", all.map(|it| &it.name).join(", "))
        })?;
        Ok(only.map_or(Roles::Alone, Roles::BruteForce))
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

    /// `checked` is the crate's build with overflow checks.
    pub fn sides(
        &self,
        workspace: &'a Workspace,
        problem: &'a Package,
        checked: &Executable,
        rules: Rules,
    ) -> Result<Sides<'a>> {
        let limits = rules.limits;
        let as_judge =
            || Ok(built(Tools::new(workspace, None)?.build_as_judge(problem, binary(problem)?)?));
        let name = format!("the crate {}", problem.name);
        let own =
            Solution::new(name, Kind::Crate(Box::new(as_judge)), built(checked.clone()), limits);
        let other = |kind, program, limits| Solution::new(self.other_name(), kind, program, limits);
        // The task's memory limit is not meant for a brute force.
        let roomy = Limits { memory: limits.memory.max(Limits::GENEROUS.memory), ..limits };
        let (trusted, tested) = match self {
            Roles::Alone => (None, own),
            Roles::BruteForce(target) => {
                let program = built(build(workspace, problem, target, Profile::Stress(&[]))?);
                (Some(other(Kind::BruteForce, program, roomy)), own)
            }
            Roles::TrustedCommand(line) => {
                (Some(other(Kind::Command, command(line.clone()), roomy)), own)
            }
            Roles::TestedCommand(line) => {
                (Some(own), other(Kind::Command, command(line.clone()), limits))
            }
        };
        Ok(Sides { rules, trusted, tested })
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
