//! The bytes of a paste: how many there may be, and their encoding.

use crate::read::judge::text::{Encoding, utf8};
use std::io::{self, Read};

const MIB: usize = 1024 * 1024;
/// Room for the largest board with a space after each cell. More is taken for endless input.
const MAX_INPUT: usize = 256 * MIB;

pub struct Limited<'a> {
    pub bytes: &'a mut dyn Read,
    pub total: usize,
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.total += count;
        if self.total > MAX_INPUT {
            let message = format!("found more than {} MiB, expected one board", MAX_INPUT / MIB);
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(count)
    }
}

/// UTF-8, or UTF-16 after its byte order mark.
pub fn encoding(first_bytes: &[u8]) -> Encoding {
    match first_bytes {
        [0xff, 0xfe] => |bytes, text| utf16(bytes, text, u16::from_le_bytes),
        [0xfe, 0xff] => |bytes, text| utf16(bytes, text, u16::from_be_bytes),
        _ => utf8,
    }
}

fn utf16(bytes: &[u8], text: &mut String, join: fn([u8; 2]) -> u16) -> usize {
    for pair in bytes.chunks_exact(2) {
        let character = char::from_u32(join([pair[0], pair[1]]).into());
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    bytes.len() - bytes.len() % 2
}
