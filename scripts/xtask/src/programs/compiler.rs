//! The `rustc` that stands in for a judge's.

use crate::command::{run_tool, stdout};
use crate::defect::{Defect, Fault};
use crate::programs::executable::Executable;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use gridkit_runner::{STACK, Scratch};
use itertools::Itertools;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(PartialEq, Eq, Hash)]
pub struct Compiler {
    pub program: PathBuf,
    /// Such as `1.89.0`.
    pub version: String,
    pub host: String,
}

impl Compiler {
    /// The given one, or the one that `RUSTC` names, or else the workspace's.
    pub fn find(workspace: &Workspace, given: Option<&Path>) -> Result<Compiler> {
        let named = env::var_os("RUSTC").unwrap_or_default();
        let mut program = given.map_or(named.into(), PathBuf::from);
        if program.as_os_str().is_empty() {
            let own = workspace.sysroot.join(format!("bin/rustc{EXE_SUFFIX}"));
            program = if own.exists() { own } else { "rustc".into() };
        } else if program.components().count() > 1 {
            program = std::path::absolute(program)?;
        }
        Compiler::at(&workspace.root, program)
    }

    pub fn at(root: &Path, program: PathBuf) -> Result<Compiler> {
        let description = stdout(Command::new(&program).arg("-vV").current_dir(root))?;
        let field = |name: &str| {
            let value = description.lines().find_map(|line| line.strip_prefix(name));
            value.map(String::from).with_context(|| format!("{} is no rustc", program.display()))
        };
        Ok(Compiler { version: field("release: ")?, host: field("host: ")?, program })
    }

    /// Those that rustup has under a version's name, such as `1.89-x86_64-unknown-linux-gnu`, for
    /// which `is_wanted` holds. Nothing is downloaded.
    pub fn installed(root: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<Compiler> {
        let rustup = |arguments: &[&str]| {
            let mut rustup = Command::new("rustup");
            // Even a list would install the toolchain that the current folder pins.
            rustup.env("RUSTUP_AUTO_INSTALL", "0").current_dir(root);
            stdout(rustup.args(arguments)).ok()
        };
        let list = rustup(&["toolchain", "list"]).unwrap_or_default();
        let names = list.lines().filter_map(|line| line.split_whitespace().next());
        let compiler = |name: &str| {
            let path = rustup(&["which", "--toolchain", name, "rustc"])?;
            Compiler::at(root, path.trim_end().into()).ok()
        };
        names.filter(|name| is_wanted(name)).filter_map(compiler).collect()
    }

    pub fn knows_2024(&self) -> bool {
        is_newer(&self.version, "1.84")
    }

    pub fn build(&self, text: &str, edition: &str, flags: &[String]) -> Result<Executable, Fault> {
        let folder = Scratch::new()?;
        let flags = [flags, &Vec::from_iter(stack_flag(&self.host))].concat();
        accepted(self.compile(Command::new(&self.program), text, edition, &flags, &folder)?)?;
        Ok(Executable::inside(folder, &format!("main{EXE_SUFFIX}")))
    }

    /// Makes no program, and returns the warnings.
    pub fn check(
        &self,
        text: &str,
        edition: &str,
        flags: &[String],
    ) -> Result<Vec<Diagnostic>, Fault> {
        Ok(accepted(self.diagnostics(text, edition, flags)?)?)
    }

    /// The same, with the errors among them.
    pub fn diagnostics(
        &self,
        text: &str,
        edition: &str,
        flags: &[String],
    ) -> Result<Vec<Diagnostic>> {
        let flags = [flags, &["--emit=metadata".into()]].concat();
        self.compile(Command::new(&self.program), text, edition, &flags, &Scratch::new()?)
    }

    /// Clippy's warnings about calls that are newer than `rust`, or `None` if it cannot tell.
    pub fn newer_than(
        &self,
        rust: &str,
        text: &str,
        edition: &str,
        flags: &[String],
    ) -> Result<Option<Vec<Diagnostic>>> {
        const LAST_WITHOUT_THE_LINT: &str = "1.77";
        if !is_newer(&self.version, LAST_WITHOUT_THE_LINT) {
            return Ok(None);
        }
        let folder = Scratch::new()?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = {rust:?}"))?;
        let mut clippy = Command::new(self.program.with_file_name("clippy-driver"));
        clippy.env("CLIPPY_CONF_DIR", folder.path());
        clippy.args(["--emit=metadata", "--cap-lints=allow"]);
        clippy.arg("--force-warn=clippy::incompatible_msrv");
        let messages = self.compile(clippy, text, edition, flags, &folder).ok();
        Ok(messages.and_then(|messages| accepted(messages).ok()))
    }

    /// Compiles `main.rs` in a folder that holds no other source.
    fn compile(
        &self,
        mut rustc: Command,
        text: &str,
        edition: &str,
        flags: &[String],
        folder: &Scratch,
    ) -> Result<Vec<Diagnostic>> {
        fs::write(folder.path().join("main.rs"), text).context("writing a temporary file")?;
        // Its temporary files go even if it is killed.
        rustc.env("TMPDIR", folder.path());
        // Judges have stable Rust, and this makes a nightly refuse `#![feature]` too.
        rustc.env("RUSTC_BOOTSTRAP", "-1");
        // A judge sets none of Cargo's variables, so `env!` must not find them here.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
                rustc.env_remove(name);
            }
        }
        let edition = if edition == "2024" && !self.knows_2024() { "2021" } else { edition };
        rustc.args(flags).args(["--error-format=json", "--edition", edition, "main.rs"]);
        let run = run_tool(rustc.current_dir(folder.path()))?;
        let messages = run.stderr.lines().flat_map(serde_json::from_str).collect_vec();
        // An error with no place and no code is about the machine, such as a full disk.
        let is_of_text = |error: &Diagnostic| !error.spans.is_empty() || error.code.is_some();
        if !run.verdict.is_accepted() && !errors(&messages).any(is_of_text) {
            let message = rendered_errors(&messages).unwrap_or(run.stderr);
            bail!("rustc could not finish:\n{}", message.trim_end());
        }
        Ok(messages)
    }
}

/// An error among them is the text's defect.
fn accepted(messages: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Defect> {
    match rendered_errors(&messages) {
        Some(errors) => Err(Defect::DoesNotCompile(errors)),
        None => Ok(messages),
    }
}

fn errors(messages: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    messages.iter().filter(|message| message.level == DiagnosticLevel::Error)
}

fn rendered_errors(messages: &[Diagnostic]) -> Option<String> {
    let text = errors(messages).map(|it| it.rendered.as_ref().unwrap_or(&it.message)).join("");
    (!text.is_empty()).then(|| text.trim_end().into())
}

/// Patch releases add nothing, so they do not count.
pub fn is_newer(version: &str, other: &str) -> bool {
    minor(version) > minor(other)
}

pub fn minor(version: &str) -> Option<u32> {
    version.split(['.', '-']).nth(1)?.parse().ok()
}

/// On Windows the linker sets the stack's size. `.cargo/config.toml` does that for Cargo's builds.
pub fn stack_flag(host: &str) -> Option<String> {
    let flag = if host.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
    host.contains("windows").then(|| format!("-Clink-arg={flag}{STACK}"))
}

#[test]
fn both_windows_linkers_get_the_stack_that_cargo_gives() {
    let cargo = include_str!("../../../../.cargo/config.toml");
    for host in ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"] {
        assert!(cargo.contains(&format!("{:?}", stack_flag(host).unwrap())), "{host}");
    }
    assert_eq!(stack_flag("aarch64-apple-darwin"), None);
}
