//! Edits to source text, aimed by syntax. What no edit touches stays as it was written.

use super::each_token;
use anyhow::{Error, Result, anyhow};
use proc_macro2::TokenStream;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::iter::once;
use std::ops::Range;

#[derive(Clone)]
pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: TokenStream,
    leaves: OnceCell<Vec<Range<usize>>>,
    edits: Vec<Edit>,
}

#[derive(Clone)]
struct Edit {
    old: Range<usize>,
    new: String,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Result<Source<'a>> {
        let tokens = text.parse::<TokenStream>().map_err(|error| with_line(error.into()))?;
        Ok(Source { text, tokens, leaves: OnceCell::new(), edits: Vec::new() })
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens.clone()).map_err(with_line)
    }

    /// The place of every token, bracket and doc comment.
    fn leaves(&self) -> &[Range<usize>] {
        self.leaves.get_or_init(|| {
            let mut leaves = Vec::new();
            each_token(&self.tokens, |token| match token.group() {
                Some(group) => {
                    leaves.push(group.span_open().byte_range());
                    leaves.push(group.span_close().byte_range());
                }
                None => leaves.push(token.range()),
            });
            // A doc comment is several tokens in one place.
            leaves.sort_by_key(|leaf| (leaf.start, Reverse(leaf.end)));
            leaves.dedup_by(|next, kept| next.start < kept.end);
            leaves
        })
    }

    /// The stretches of white space and plain comments.
    pub fn gaps(&self) -> Vec<Range<usize>> {
        let starts = once(0).chain(self.leaves().iter().map(|leaf| leaf.end));
        let ends = self.leaves().iter().map(|leaf| leaf.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }

    pub fn replace(&mut self, old: Range<usize>, new: impl Into<String>) {
        self.edits.push(Edit { old, new: new.into() });
    }

    pub fn insert(&mut self, position: usize, new: impl Into<String>) {
        self.replace(position..position, new);
    }

    /// Removes an attribute or a comment, with the line that it leaves empty.
    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(self.whole_lines(range), "");
    }

    /// Removes a member of a list or a block, with the `,` or `;` after it, the comments above it
    /// and the lines that it leaves empty.
    pub fn remove_node(&mut self, range: Range<usize>) {
        let lines = self.whole_lines(range.start..self.end_of_separator(range.end));
        self.replace(self.start_of_comments(lines.start)..lines.end, "");
    }

    fn end_of_separator(&self, position: usize) -> usize {
        let index = self.leaves().partition_point(|leaf| leaf.start < position);
        let Some(next) = self.leaves().get(index) else { return position };
        if !matches!(&self.text[next.clone()], "," | ";") {
            return position;
        }
        let rest = &self.text[next.end..];
        let has_spare_space = rest.starts_with(' ') && !rest.starts_with(" /");
        if has_spare_space { next.end + 1 } else { next.end }
    }

    fn start_of_comments(&self, position: usize) -> usize {
        let count = self.leaves().partition_point(|leaf| leaf.end <= position);
        let Some(previous) = self.leaves()[..count].last() else { return position };
        let gap = &self.text[previous.end..position];
        if gap.contains("/*") {
            return position;
        }
        // The gap's first line belongs to the code before it.
        let lines = Vec::from_iter(gap.split_inclusive('\n').skip(1));
        let comments = lines.iter().rev().take_while(|line| line.trim_start().starts_with("//"));
        position - comments.map(|line| line.len()).sum::<usize>()
    }

    fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        let before = self.text[..range.start].rsplit('\n').next().unwrap_or("");
        let after = self.text[range.end..].split_inclusive('\n').next().unwrap_or("");
        let ends_line = after.trim().is_empty() || after.trim().starts_with("//");
        if before.trim().is_empty() && ends_line {
            range.start - before.len()..range.end + after.len()
        } else {
            range
        }
    }

    /// Applies the edits. One that lies inside another is dropped.
    pub fn finish(mut self) -> String {
        // At one place, insertions go first, and then the longest replacement.
        self.edits.sort_by_key(|Edit { old, .. }| (old.start, !old.is_empty(), Reverse(old.end)));
        let mut result = String::new();
        let mut done = 0;
        for Edit { old, new } in &self.edits {
            if old.start >= done || old.end > done {
                result += &self.text[done..old.start.max(done)];
                result += new;
                done = old.end;
            }
        }
        result + &self.text[done..]
    }
}

fn with_line(error: syn::Error) -> Error {
    anyhow!("line {}: {error}", error.span().start().line)
}
