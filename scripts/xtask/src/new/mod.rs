//! `new.sh`.

mod existing;
mod listen;
mod names;
mod server;
mod task;
mod template;

use crate::output::{listed, say, shown};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use gridkit_runner::{Scratch, saved, uninterrupted};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use template::{NewCrate, folders};

/// Makes crates/NAME and judge-samples/NAME for each name, or for none if one is refused.
#[derive(clap::Args)]
pub struct Args {
    /// A letter, then letters, digits, - or _
    #[arg(value_name = "NAME", required_unless_present = "listen", conflicts_with = "listen")]
    names: Vec<String>,
    /// Take a task or a contest, with its samples and limits, from the browser extension
    /// Competitive Companion. Only this machine is heard, and no web page
    #[arg(long)]
    listen: bool,
    /// Where to listen. Any other than the default has to be added in the extension's options;
    /// 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 10043, conflicts_with = "names")]
    port: u16,
}

pub fn run(root: &Path, args: &Args) -> Result<bool> {
    let workspace = Workspace::load(root)?;
    let root = workspace.root.clone(); // As Cargo writes it.
    let mut names = args.names.clone();
    if args.listen {
        names = listen::run(workspace, args.port)?;
    } else {
        check_names(&root, &names)?;
        let blank = |name: &String| NewCrate { name: name.clone(), ..NewCrate::default() };
        create(&root, &names.iter().map(blank).collect_vec())?;
    }
    if !names.is_empty() {
        say(advice(&root, &names, cfg!(windows)))?;
    }
    Ok(true)
}

/// The folders are made aside and then moved in, so none is ever seen half done.
fn create(root: &Path, crates: &[NewCrate]) -> Result<Workspace> {
    let aside = Scratch::inside(root)?;
    crates.iter().try_for_each(|new_crate| new_crate.write(aside.path()))?;
    fs::create_dir_all(root.join("judge-samples"))?;
    let folders = crates.iter().flat_map(|new_crate| folders(&new_crate.name)).collect_vec();
    crates.iter().try_for_each(|it| put_failures_aside(root, &it.name))?;
    uninterrupted(|| move_all(aside.path(), root, &folders))?;
    Workspace::load(root) // Adds the crates to the lock file.
}

/// An earlier crate of this name may have left saved failures, which are another task's.
fn put_failures_aside(root: &Path, name: &str) -> Result<()> {
    let folder = saved::folder(root, name);
    let mut places = (1..).map(|number| folder.with_extension(format!("old-{number}")));
    match places.find(|place| !place.exists()) {
        Some(place) if folder.exists() => fs::rename(&folder, place).context(shown(&folder)),
        _ => Ok(()),
    }
}

/// For the first name. The others go the same way.
fn advice(root: &Path, names: &[String], is_windows: bool) -> String {
    let name = &names[0];
    let [samples, home] = folders(name).map(|folder| root.join(folder));
    let script = shown(&root.join("scripts/bundle.sh"));
    let quoted = shlex::try_quote(&script).unwrap_or_default();
    let bundle = if is_windows { "cargo xtask bundle" } else { &quoted };
    let mut advice = format!(
        "Write the solution in {}, with its samples in {}.\n\
         To have it checked on large inputs too, write a generator in generate.rs, beside it. Then:\n\n    \
         cargo test -p {name}\n    {bundle} {name}",
        shown(&home.join("src").join("main.rs")),
        shown(&samples),
    );
    if names.len() > 1 {
        advice += &format!("\n\nDo the same for {}.", listed(&names[1..]));
    }
    advice
}

fn check_names(root: &Path, names: &[String]) -> Result<()> {
    if let Some(name) = names.iter().duplicates().next() {
        bail!("{name:?} is named twice");
    }
    let mut taken = packages(root)?;
    for name in names {
        names::check(root, name, &taken)?;
        taken.push(name.clone());
    }
    Ok(())
}

/// The lock file lists every platform's dependencies.
fn packages(root: &Path) -> Result<Vec<String>> {
    let lock: toml::Table = fs::read_to_string(root.join("Cargo.lock"))?.parse()?;
    let packages = lock.get("package").and_then(toml::Value::as_array).into_iter().flatten();
    Ok(packages.filter_map(|package| package.get("name")?.as_str().map(String::from)).collect())
}

/// If one cannot be moved, the earlier ones go back.
fn move_all(from: &Path, to: &Path, folders: &[PathBuf]) -> Result<()> {
    for (done, folder) in folders.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(folder), to.join(folder)) {
            for moved in &folders[..done] {
                let _ = fs::rename(to.join(moved), from.join(moved));
            }
            return Err(error).context(shown(&to.join(folder)));
        }
    }
    Ok(())
}

#[test]
fn the_advice_gives_a_command_that_runs_on_the_system() {
    let advice = |is_windows| advice(Path::new("/my contest"), &["a".into()], is_windows);
    assert!(advice(true).ends_with("\n    cargo xtask bundle a"));
    // A path with Windows' backslashes gets double quotes.
    assert!(advice(false).replace('"', "'").ends_with("bundle.sh' a"));
}
