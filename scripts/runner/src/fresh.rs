//! Cargo does not rebuild when a source is replaced with an older file. So each check notes what
//! the sources were, and gives such a file the present time.

use crate::fingerprint;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// Returns the files that it has touched, in the `folder` of a package of the workspace at `root`.
pub fn touch_replaced_files(root: &Path, package: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    let records = root.join("target/sources");
    let record = records.join(format!("{package}.txt"));
    let last_check = record.metadata().and_then(|record| record.modified()).ok();
    let text = fs::read_to_string(&record).unwrap_or_default();
    // A file that is gone keeps its line, since an older one may yet take its place.
    let lines = text.lines().flat_map(|line| line.split_once('\t'));
    let mut known = BTreeMap::from_iter(lines.map(|(name, it)| (name.to_owned(), it.to_owned())));

    let mut touched = Vec::new();
    for path in compiled_files(folder) {
        let name = format!("{:?}", path.strip_prefix(folder)?);
        let Ok((date, stamp)) = date_and_stamp(&path) else { continue };
        let has_changed = known.get(&name).is_some_and(|old| *old != stamp);
        if has_changed && Some(date) < last_check {
            touch(&path)?;
            touched.push(path.clone());
        }
        known.insert(name, date_and_stamp(&path)?.1);
    }
    let lines = String::from_iter(known.iter().map(|(name, stamp)| format!("{name}\t{stamp}\n")));
    fs::create_dir_all(records)?;
    fs::write(&record, lines).with_context(|| record.display().to_string())?;
    Ok(touched)
}

/// The stamp tells one version of a file from another.
fn date_and_stamp(path: &Path) -> Result<(SystemTime, String)> {
    let date = path.metadata()?.modified()?;
    Ok((date, format!("{} {date:?}", fingerprint(&fs::read(path)?))))
}

/// Gives the file the present time, so that Cargo builds it again.
pub fn touch(path: &Path) -> Result<()> {
    let file = File::options().append(true).open(path);
    let touched = file.and_then(|file| file.set_modified(SystemTime::now()));
    touched.with_context(|| format!("touching {}", path.display()))
}

/// The Rust files, and those that one of them may take in with `include_str!` or its like.
fn compiled_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let sources = rust_files_in(folder).flat_map(fs::read_to_string);
    let including = Vec::from_iter(sources.filter(|text| text.contains("include")));
    files_in(folder).filter(move |file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".rs") || including.iter().any(|text| text.contains(&format!("{name}\"")))
    })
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

pub fn rust_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_in(folder).filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
}
