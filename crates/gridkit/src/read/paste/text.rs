//! Bytes to text, a buffer at a time.

use crate::read::judge::words::BUFFER_SIZE;
use std::io::{self, Read};
use std::str::from_utf8;

const MIB: usize = 1024 * 1024;
/// Room for the largest board with a space after each cell. More is taken for endless input.
const MAX_INPUT: usize = 256 * MIB;
/// A character takes four bytes at most, so more left over than this is no character's beginning.
const MAX_UNFINISHED: usize = 3;
/// Stands for bytes that cannot be decoded. No word holds a control character.
const NOT_TEXT: char = '\0';

/// Decodes UTF-8, or UTF-16 after a byte order mark.
pub struct Decoder<'a> {
    bytes: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The buffer begins with this many bytes of an unfinished character.
    unfinished: usize,
    total: usize,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// With the function that joins two bytes in their order.
    Utf16(fn([u8; 2]) -> u16),
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a mut dyn Read) -> Self {
        let buffer = vec![0; BUFFER_SIZE];
        Decoder { bytes, buffer, unfinished: 0, total: 0, encoding: Encoding::Utf8 }
    }

    /// Appends what one read brings, and tells whether more may follow.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let is_start = self.total == self.unfinished;
        let count = match self.bytes.read(&mut self.buffer[self.unfinished..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            count => count?,
        };
        self.total += count;
        if self.total > MAX_INPUT {
            let message = format!("found more than {} MiB, expected one board", MAX_INPUT / MIB);
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }

        let bytes = &self.buffer[..self.unfinished + count];
        if is_start {
            self.encoding = Encoding::of(bytes);
        }
        let used = self.encoding.decode(bytes, text);
        self.unfinished = bytes.len() - used;
        if self.unfinished > MAX_UNFINISHED || (self.unfinished > 0 && count == 0) {
            text.push(NOT_TEXT);
            self.unfinished = 0;
        }
        self.buffer.copy_within(used..used + self.unfinished, 0);
        Ok(count > 0)
    }
}

impl Encoding {
    fn of(first_bytes: &[u8]) -> Encoding {
        match first_bytes {
            [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        }
    }

    /// Appends the whole characters that `bytes` begins with. Returns how many bytes they took.
    fn decode(self, bytes: &[u8], text: &mut String) -> usize {
        match self {
            Encoding::Utf8 => {
                let valid = from_utf8(bytes).or_else(|end| from_utf8(&bytes[..end.valid_up_to()]));
                let valid = valid.unwrap_or_default();
                text.push_str(valid);
                valid.len()
            }
            Encoding::Utf16(join) => {
                for pair in bytes.chunks_exact(2) {
                    let character = char::from_u32(join([pair[0], pair[1]]).into());
                    text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
                }
                bytes.len() - bytes.len() % 2
            }
        }
    }
}
