//! A scratch workspace with the real gridkit, manifest and lock file, in a path with a space.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use tempfile::TempDir;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.env("RUST_BACKTRACE", "0").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Outcome { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Checks the exit status, and that each phrase is somewhere in the output.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Outcome {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "no {phrase:?} in:\n{all}");
        }
        self
    }
}

fn xtask(root: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.env("XTASK_ROOT", root).current_dir(root).args(args);
    // The toolchains that happen to be installed must not change what a test sees.
    let stand_ins = [root.join("bin"), repository().join("scripts/xtask/tests/scripts/bin")];
    let path = std::env::var_os("PATH").unwrap();
    let path = stand_ins.into_iter().chain(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(path).unwrap());
    command
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::Builder::new().prefix("my contest ").tempdir().unwrap());
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        sandbox.write("Cargo.toml", manifest.replace(r#", "scripts/xtask""#, ""));
        for path in ["Cargo.lock", "crates/gridkit", "scripts/judges.toml", "scripts/runner"] {
            sandbox.copy(path);
        }
        sandbox
    }

    /// Starts from copies of the libraries that the repository has built, so that Cargo builds only
    /// what differs. No test writes to a build of another's.
    pub fn with_builds() -> Sandbox {
        let sandbox = Sandbox::new();
        // Times are kept, so a source that a test writes is newer than any of these.
        let copy = r#"mkdir -p "$1/deps" && cp -Rp .fingerprint build "$1" &&
            cp -p deps/lib*.[!d]* deps/*.d "$1/deps""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", copy, "sh"]).arg(sandbox.path("target/debug"));
        // With its builds laid out in another way, Cargo makes them again.
        Outcome::of(shell.current_dir(builds()));
        sandbox
    }

    pub fn copy(&self, path: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        Outcome::of(
            Command::new("cp").arg("-Rp").arg(repository().join(path)).arg(self.path(path)),
        )
        .expect(0, &[]);
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn script(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        self.write("script.txt", format!("#!/bin/sh\n{text}\n"));
        // A file that this process has open for writing cannot be run, and tests run in threads.
        Outcome::of(Command::new("install").args(["script.txt", path]).current_dir(&self.0))
            .expect(0, &[]);
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// Adds `crates/NAME`. `manifest` goes on from its `[dependencies]` line, and `files` holds
    /// each file after a line `=== path`, counted from `src`.
    pub fn add(&self, name: &str, manifest: &str, files: &str) {
        let package = format!("[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n");
        self.write(&format!("crates/{name}/Cargo.toml"), package + manifest);
        for file in files.split("=== ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            self.write(&format!("crates/{name}/src/{path}"), text);
        }
    }

    pub fn set_homepage(&self, name: &str, url: &str) {
        let path = format!("crates/{name}/Cargo.toml");
        let line = format!("[package]\nhomepage = {url:?}");
        self.write(&path, self.read(&path).replace("[package]", &line));
    }

    pub fn sample(&self, name: &str, input: &str, output: &str) {
        self.write(&format!("judge-samples/{name}/case.in"), input);
        self.write(&format!("judge-samples/{name}/case.out"), output);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        xtask(self.0.path(), args)
    }

    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.env_remove("CARGO_TARGET_DIR").args(args).current_dir(&self.0);
        cargo
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }
}

/// The folder with the three problems and their libraries, as `cargo run` builds them.
fn builds() -> PathBuf {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "-p", "arc040d", "-p", "blockade", "-p", "fu"]);
        cargo.env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");
        Outcome::of(cargo.current_dir(repository())).expect(0, &[]);
    });
    repository().join("target/debug")
}

/// What one of the three problems prints.
pub fn solver(problem: &str, args: &[&str]) -> String {
    Outcome::of(Command::new(builds().join(problem)).args(args)).expect(0, &[]).stdout
}
