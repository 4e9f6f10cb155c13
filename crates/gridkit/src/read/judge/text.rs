//! Bytes to text, a buffer at a time.

use std::io::{self, Read};
use std::str::from_utf8;

/// Small enough to stay in the processor's first cache, beside its decoded copy.
const BUFFER_SIZE: usize = 16 * 1024;
/// A character takes four bytes at most, so more left over than this is no character's beginning.
const MAX_UNFINISHED: usize = 3;
/// Stands for bytes that cannot be decoded. No word holds a control character.
const NOT_TEXT: char = '\0';

/// Appends the whole characters that the bytes begin with. Returns how many bytes they took.
pub type Encoding = fn(&[u8], &mut String) -> usize;

pub fn utf8(bytes: &[u8], text: &mut String) -> usize {
    let valid = from_utf8(bytes).or_else(|end| from_utf8(&bytes[..end.valid_up_to()]));
    let valid = valid.unwrap_or_default();
    text.push_str(valid);
    valid.len()
}

pub struct Decoder<'a> {
    bytes: &'a mut dyn Read,
    encoding: Encoding,
    buffer: Vec<u8>,
    /// The buffer begins with this many bytes of an unfinished character.
    unfinished: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a mut dyn Read, encoding: Encoding) -> Self {
        Decoder { bytes, encoding, buffer: vec![0; BUFFER_SIZE], unfinished: 0 }
    }

    /// Appends what one read brings, and tells whether more may follow.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let count = match self.bytes.read(&mut self.buffer[self.unfinished..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            count => count?,
        };
        let filled = self.unfinished + count;
        let used = (self.encoding)(&self.buffer[..filled], text);
        self.unfinished = filled - used;
        if self.unfinished > MAX_UNFINISHED || (self.unfinished > 0 && count == 0) {
            text.push(NOT_TEXT);
            self.unfinished = 0;
        }
        self.buffer.copy_within(used..used + self.unfinished, 0);
        Ok(count > 0)
    }
}
