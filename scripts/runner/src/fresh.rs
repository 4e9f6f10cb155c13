//! Cargo does not rebuild when a source is replaced with an older file. So each check notes what
//! the sources were, and gives such a file the present time.

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// Returns the files that it has touched. `builds` is a profile's folder, such as `target/debug`.
pub fn touch_replaced_files(
    root: &Path,
    package: &str,
    folder: &Path,
    builds: &Path,
) -> Result<Vec<PathBuf>> {
    // No crate's name has a dot, so no program that Cargo builds takes this folder's place.
    let records = builds.join(".sources");
    let record = records.join(format!("{package}.txt"));
    let last_check = record.metadata().and_then(|record| record.modified()).ok();
    let text = fs::read_to_string(&record).unwrap_or_default();
    // A file that is gone keeps its line, since an older one may yet take its place.
    let lines = text.lines().flat_map(|line| line.split_once('\t'));
    let mut stamps = BTreeMap::from_iter(lines.map(|(name, it)| (name.to_owned(), it.to_owned())));

    let mut touched = Vec::new();
    for path in files_in(folder) {
        let name = format!("{:?}", path.strip_prefix(folder)?);
        let Ok((date, stamp)) = date_and_stamp(&path) else { continue };
        let has_changed = stamps.get(&name).is_some_and(|known| *known != stamp);
        if has_changed && Some(date) < last_check && is_compiled(&path, root, builds) {
            let touch = File::options().append(true).open(&path);
            let touch = touch.and_then(|file| file.set_modified(SystemTime::now()));
            touch.with_context(|| format!("touching {}", path.display()))?;
            touched.push(path.clone());
        }
        stamps.insert(name, date_and_stamp(&path)?.1);
    }
    let lines = String::from_iter(stamps.iter().map(|(name, stamp)| format!("{name}\t{stamp}\n")));
    fs::create_dir_all(records)?;
    fs::write(&record, lines).with_context(|| record.display().to_string())?;
    Ok(touched)
}

/// Beside each build the compiler leaves a `.d` file, with a line `PATH:` for each file that it read.
/// The path counts from the workspace's `root`.
fn is_compiled(file: &Path, root: &Path, builds: &Path) -> bool {
    let Ok(file) = fs::canonicalize(file) else { return false };
    let names_it = |line: &str| {
        let path = line.strip_suffix(':').map(|path| root.join(path.replace("\\ ", " ")));
        path.is_some_and(|path| fs::canonicalize(path).is_ok_and(|path| path == file))
    };
    let built = files_in(builds.parent().unwrap_or(builds));
    let lists = built.filter(|path| path.extension().is_some_and(|it| it == "d"));
    lists.flat_map(fs::read_to_string).any(|list| list.lines().any(names_it))
}

/// The stamp tells one version of a file from another.
fn date_and_stamp(path: &Path) -> Result<(SystemTime, String)> {
    let file = path.metadata()?;
    let date = file.modified()?;
    Ok((date, format!("{} {date:?}", file.len())))
}

/// Looks into subfolders too, but for hidden ones and `target`.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name != "target" && !name.starts_with('.')
    };
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    entries.filter_entry(is_source).flatten().map(DirEntry::into_path).filter(|it| it.is_file())
}
