//! Which file a user's command means.

use std::env;
use std::path::{Path, PathBuf};

/// The program that a shell in `folder` would start for this word.
pub fn locate(word: &Path, folder: &Path) -> PathBuf {
    if word.components().count() > 1 {
        folder.join(word)
    } else if cfg!(windows) {
        as_on_windows(word, folder).unwrap_or_else(|| folder.join(word))
    } else {
        word.into()
    }
}

/// Left to itself, `Command` looks beside the running program first. That is Cargo's `target/debug`,
/// where `a.exe` is the crate under test. Cargo puts the folder on the `PATH` too.
fn as_on_windows(word: &Path, folder: &Path) -> Option<PathBuf> {
    let builds = env::current_exe().ok()?.with_file_name("");
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).filter(|it| !it.starts_with(&builds));
    let folders = [folder.to_owned()].into_iter().chain(on_path);

    let mut names = vec![format!("{}.exe", word.display())];
    if word.extension().is_some() {
        names.push(word.display().to_string());
    }
    let mut files = folders.flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    files.find(|file| file.is_file())
}

#[test]
fn windows_takes_a_program_from_the_user_s_folder_and_none_of_cargo_s() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("a.exe");
    std::fs::write(&mine, "").unwrap();
    let found = |word: &str| as_on_windows(word.as_ref(), folder.path());
    assert_eq!([found("a"), found("a.exe")], [Some(mine.clone()), Some(mine)]);
    // Cargo's builds are on the `PATH` here if this is Windows, and this test is one of them.
    assert_eq!(found(env::current_exe().unwrap().file_name().unwrap().to_str().unwrap()), None);
}
