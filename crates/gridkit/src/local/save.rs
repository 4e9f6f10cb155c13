//! Putting a picture on disk.

use super::svg::OPENING;
use crate::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Writes the picture whole or not at all. It replaces nothing but an earlier picture, whose
/// permissions it keeps.
pub fn save(path: &Path, picture: &str) -> Result<(), Error> {
    let behind_links = fs::canonicalize(path).unwrap_or(path.into());
    match write(&behind_links, picture) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("writing {path:?}: {error}")))
        }
        _ => Ok(()),
    }
}

fn write(path: &Path, picture: &str) -> io::Result<()> {
    if path.is_file() {
        let mut opening = Vec::new();
        File::open(path)?.take(OPENING.len() as u64).read_to_end(&mut opening)?;
        if !opening.is_empty() && opening != OPENING.as_bytes() {
            let message = "found the input or another file that must not be overwritten, \
                           expected a new name or an earlier picture";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
    } else if path.exists() {
        return fs::write(path, picture); // A device or a pipe.
    }
    let folder = path.with_file_name("");
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(picture.as_bytes())?;
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}
