//! The programs that are timed against each other.

use crate::bundle::Tools;
use crate::command::CommandLine;
use crate::programs::executable::Executable;
use crate::workspace::binary;
use anyhow::Result;
use cargo_metadata::Package;
use std::path::PathBuf;
use std::process::Command;

/// The least that any solution must do. Its buffer is as large as gridkit's.
const READ_ONLY: &str = "fn main() {
    let mut buffer = [0; 16 * 1024];
    while std::io::Read::read(&mut std::io::stdin(), &mut buffer).unwrap() > 0 {}
}";

pub struct Program {
    pub name: String,
    pub line: CommandLine,
    /// Where it runs. One of ours sees none of the user's files, as at a judge.
    pub folder: PathBuf,
    _built: Option<Executable>,
}

impl Program {
    fn built(name: &str, built: Executable) -> Program {
        let folder = built.path().with_file_name("");
        Program { name: name.into(), line: built.command_line(), folder, _built: Some(built) }
    }

    fn rival(line: &CommandLine) -> Program {
        Program { name: line.to_string(), line: line.clone(), folder: ".".into(), _built: None }
    }

    pub fn command(&self) -> Command {
        let mut command = self.line.command();
        command.current_dir(&self.folder);
        command
    }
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
        tools: &Tools,
        problem: &Package,
        local: Executable,
        rivals: &[CommandLine],
    ) -> Result<Programs> {
        let read_only = tools.compiler.build(READ_ONLY, "2021", &["-O".into()])?;
        let usual = problem.targets.iter().find(|it| it.src_path.ends_with("examples/usual.rs"));
        let usual = usual.map(|example| tools.build_as_judge(problem, example)).transpose()?;
        Ok(Programs {
            read_only: Program::built("read-only", read_only),
            bundle: Program::built("bundle", tools.build_as_judge(problem, binary(problem)?)?),
            local: Program::built("local", local),
            usual: usual.map(|usual| Program::built("usual", usual)),
            rivals: rivals.iter().map(Program::rival).collect(),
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
