//! A scratch workspace, in a path with a space. A test takes the smallest kind that will do.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Once};
use tempfile::TempDir;

/// Such as `1.95.0`.
static RUST: LazyLock<String> = LazyLock::new(|| {
    let description = Finished::of(Command::new("rustc").arg("-V")).stdout;
    description.split([' ', '-']).nth(1).unwrap().into()
});

/// Crates of one name share a program's path, so whoever builds or runs one there holds this lock.
const SCRIPTS_LOCK: &str = "target/scripts.lock";

fn lock_programs(root: &Path) -> File {
    fs::create_dir_all(root.join("target")).unwrap();
    let lock = File::create(root.join(SCRIPTS_LOCK)).unwrap();
    lock.lock().unwrap();
    lock
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A command that has run.
pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Finished {
        let output = command.env("RUST_BACKTRACE", "0").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Finished { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Checks the exit status, and that each phrase is somewhere in the output.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Finished {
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
    command.env("XTASK_ROOT", root).env("RUSTC", "quick-rustc").current_dir(root).args(args);
    // The toolchains that happen to be installed must not change what a test sees.
    let stand_ins = [root.join("bin"), repository().join("scripts/xtask/tests/scripts/bin")];
    // Cargo's own folder spares each call the way through rustup.
    let tools = Path::new(env!("CARGO")).with_file_name("");
    let path = std::env::var_os("PATH").unwrap();
    let path = stand_ins.into_iter().chain([tools]).chain(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(path).unwrap());
    command
}

pub struct Sandbox {
    folder: TempDir,
    /// The lock on its number among the sandboxes that share the repository's builds.
    number: Option<File>,
}

impl Sandbox {
    /// It has no library, and its only judge is AtCoder, with our Rust, which spares a run of clippy.
    pub fn new() -> Sandbox {
        let folder = tempfile::Builder::new().prefix("my contest ").tempdir().unwrap();
        let sandbox = Sandbox { folder, number: None };
        let members = "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n";
        sandbox.write(
            "Cargo.toml",
            format!("{members}[profile.dev]\ndebug = false\nincremental = false"),
        );
        let judges = fs::read_to_string(repository().join("scripts/judges.toml")).unwrap();
        let (first, _others) = judges.split_once("[[judge]]\nname = \"AtCoder 2023\"").unwrap();
        sandbox.write("scripts/judges.toml", first.replace("1.89", &RUST));
        fs::create_dir(sandbox.path("target")).unwrap();
        sandbox
    }

    pub fn with_all_judges(self) -> Sandbox {
        self.copy("scripts/judges.toml");
        self
    }

    /// With the real gridkit, manifest and lock file. The crate `app` is built for the shortest wait.
    pub fn with_libraries() -> Sandbox {
        let sandbox = Sandbox::new();
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let quick =
            "[profile.dev.package.app]\nopt-level = 0\ndebug = false\nincremental = false\n";
        sandbox.write("Cargo.toml", manifest.replace(r#", "scripts/xtask""#, "") + quick);
        for path in ["Cargo.lock", ".cargo", "crates/gridkit", "scripts/runner"] {
            sandbox.copy(path);
        }
        // A judge's crates depend on nothing here, so they are built once for all tests.
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge-crates");
        fs::create_dir_all(&shared).unwrap();
        symlink(shared, sandbox.path("target/judge-crates")).unwrap();
        sandbox
    }

    /// Its judge has this crate too, in the lock file's version, and has not built it yet.
    pub fn with_import(name: &str) -> Sandbox {
        let sandbox = Sandbox::with_libraries();
        fs::remove_file(sandbox.path("target/judge-crates")).unwrap();
        let lock = sandbox.read("Cargo.lock");
        let (_, after_name) = lock.split_once(&format!("{name:?}\nversion")).unwrap();
        sandbox.append(
            "scripts/judges.toml",
            &format!("{name}{}\n", after_name.lines().next().unwrap()),
        );
        sandbox
    }

    /// It builds in the repository's `target/debug`, so that Cargo builds only what differs. Cargo
    /// tells builds apart by their settings, so `app` has a number there that no other sandbox has.
    pub fn with_builds() -> Sandbox {
        let mut sandbox = Sandbox::with_libraries();
        symlink(builds(), sandbox.path("target/debug")).unwrap();
        symlink(repository().join(SCRIPTS_LOCK), sandbox.path(SCRIPTS_LOCK)).unwrap();
        let take = |number: u32| {
            let name = format!("{}/sandbox-{number}", env!("CARGO_TARGET_TMPDIR"));
            let lock = File::create(name).unwrap();
            lock.try_lock().is_ok().then_some((number, lock))
        };
        let (number, lock) = (1..).find_map(take).unwrap();
        sandbox.append("Cargo.toml", &format!("codegen-units = {number}\n"));
        sandbox.number = Some(lock);
        sandbox
    }

    pub fn copy(&self, path: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        Finished::of(
            Command::new("cp").arg("-Rp").arg(repository().join(path)).arg(self.path(path)),
        )
        .expect(0, &[]);
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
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
        Finished::of(Command::new("install").args(["script.txt", path]).current_dir(&self.folder))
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

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "no {old:?} in {path}");
        self.write(path, text.replace(old, new));
    }

    /// Takes from a new crate the features for which its libraries would have to be built again.
    pub fn lighten(&self, name: &str) {
        let manifest = format!("crates/{name}/Cargo.toml");
        self.replace(&manifest, "\"testing\"", "\"local\"");
        self.replace(&manifest, "\"derive\"", "");
    }

    pub fn forget_failures(&self) {
        let _ = fs::remove_dir_all(self.path("target/stress"));
    }

    pub fn set_homepage(&self, name: &str, url: &str) {
        let line = format!("[package]\nhomepage = {url:?}");
        self.replace(&format!("crates/{name}/Cargo.toml"), "[package]", &line);
    }

    pub fn sample(&self, name: &str, input: &str, output: &str) {
        self.write(&format!("judge-samples/{name}/case.in"), input);
        self.write(&format!("judge-samples/{name}/case.out"), output);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        xtask(self.folder.path(), args)
    }

    pub fn cargo(&self, args: &[&str]) -> Finished {
        let _lock = lock_programs(self.folder.path());
        let mut cargo = Command::new("cargo");
        Finished::of(cargo.env_remove("CARGO_TARGET_DIR").args(args).current_dir(&self.folder))
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        Finished::of(&mut self.command(args))
    }
}

/// The folder with the three problems and their libraries, as `cargo run` builds them.
fn builds() -> PathBuf {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let _lock = lock_programs(repository());
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "-p", "arc040d", "-p", "blockade", "-p", "fu"]);
        cargo.env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");
        Finished::of(cargo.current_dir(repository())).expect(0, &[]);
    });
    repository().join("target/debug")
}

/// What one of the three problems prints.
pub fn solver(problem: &str, args: &[&str]) -> String {
    let program = builds().join(problem);
    let _lock = lock_programs(repository());
    Finished::of(Command::new(program).args(args)).expect(0, &[]).stdout
}
