//! Putting a picture on disk.

use super::svg::OPENING;
use crate::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Writes the picture whole or not at all, and replaces nothing but an earlier picture.
pub fn save(path: &Path, picture: &str) -> Result<(), Error> {
    let write = || {
        let path = fs::canonicalize(path).unwrap_or(path.into());
        if path.is_file() {
            let mut opening = Vec::new();
            File::open(&path)?.take(OPENING.len() as u64).read_to_end(&mut opening)?;
            if !opening.is_empty() && opening != OPENING.as_bytes() {
                let message = "found the input or another file that must not be overwritten, \
                               expected a new name or an earlier picture";
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
            }
        } else if path.exists() {
            return fs::write(path, picture); // A device or a pipe.
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new()
            .make_in(folder, |path| File::options().write(true).create_new(true).open(path))?;
        draft.write_all(picture.as_bytes())?;
        draft.persist(&path).map(drop).map_err(|error| error.error)
    };
    match write() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("writing {path:?}: {error}")))
        }
        _ => Ok(()),
    }
}
