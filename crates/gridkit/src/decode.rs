//! Bytes to text, a buffer at a time.

use std::io::{self, Read};
use std::str::from_utf8;

/// Decodes UTF-8, or UTF-16 after a byte order mark. Bytes that are neither come out as NUL.
pub(super) struct Decoder<'a> {
    bytes: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The buffer begins with this many bytes of an unfinished character.
    kept: usize,
    total: usize,
    utf16: Option<fn([u8; 2]) -> u16>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a mut dyn Read) -> Self {
        Decoder { bytes, buffer: vec![0; 1 << 14], kept: 0, total: 0, utf16: None }
    }

    /// Appends what one read brings, and tells whether more may follow.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let count = self.bytes.read(&mut self.buffer[self.kept..])?;
        let bytes = &self.buffer[..self.kept + count];
        match bytes {
            _ if self.total > self.kept => {}
            [0xff, 0xfe, ..] => self.utf16 = Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        self.total += count;
        if self.total > 256 << 20 {
            let message = "found more than 256 MiB, expected one board";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let used = if let Some(unit) = self.utf16 {
            let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
            text.extend(units.map(|unit| char::from_u32(unit.into()).unwrap_or('\u{fffd}')));
            bytes.len() / 2 * 2
        } else {
            let valid = from_utf8(bytes).or_else(|error| from_utf8(&bytes[..error.valid_up_to()]));
            text.push_str(valid.unwrap_or(""));
            valid.map_or(0, str::len)
        };
        self.kept = bytes.len() - used;
        if self.kept > 3 || (self.kept > 0 && count == 0) {
            text.push('\0');
            self.kept = 0;
        }
        self.buffer.copy_within(used..used + self.kept, 0);
        Ok(count > 0)
    }
}
