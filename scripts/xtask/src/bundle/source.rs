//! Edits to source text, aimed by syntax. What no edit touches stays as it was written.

use anyhow::{Result, anyhow};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::cmp::Reverse;
use std::ops::Range;
use syn::spanned::Spanned;

pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: TokenStream,
    /// The place of every token and doc comment. Between them are spaces and plain comments.
    leaves: Vec<Range<usize>>,
    edits: Vec<(Range<usize>, String)>,
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Whether the tokens from `index` on spell these words and single punctuation marks.
pub fn spells(tokens: &[TokenTree], index: usize, words: &[&str]) -> bool {
    words.iter().zip(index..).all(|(word, index)| match tokens.get(index) {
        Some(TokenTree::Ident(ident)) => ident == word,
        Some(TokenTree::Punct(punct)) => word.chars().eq([punct.as_char()]),
        _ => false,
    })
}

/// Whether the tokens right before `index` spell these words.
pub fn follows(tokens: &[TokenTree], index: usize, words: &[&str]) -> bool {
    index.checked_sub(words.len()).is_some_and(|index| spells(tokens, index, words))
}

/// Calls `visit` on every token at any depth, as its siblings and its index among them.
pub fn each_token(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree], usize)) {
    let tokens = stream.into_iter().collect_vec();
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens, index);
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), visit);
        }
    }
}

/// Whether the token at `index` is the brackets of an attribute.
pub fn is_attribute(tokens: &[TokenTree], index: usize) -> bool {
    matches!(&tokens[index], TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket)
        && (follows(tokens, index, &["#"]) || follows(tokens, index, &["#", "!"]))
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Result<(Source<'a>, syn::File)> {
        let at = |error: syn::Error| anyhow!("line {}: {error}", error.span().start().line);
        let tokens: TokenStream = syn::parse_str(text).map_err(at)?;
        let file = syn::parse2(tokens.clone()).map_err(at)?;
        let mut leaves = Vec::new();
        each_token(tokens.clone(), &mut |tokens, index| match &tokens[index] {
            TokenTree::Group(group) => {
                leaves.extend([group.span_open().byte_range(), group.span_close().byte_range()]);
            }
            leaf => leaves.push(range(leaf)),
        });
        // A doc comment is several tokens in one place.
        leaves.sort_by_key(|leaf| (leaf.start, Reverse(leaf.end)));
        leaves.dedup_by(|next, kept| next.start < kept.end);
        Ok((Source { text, tokens, leaves, edits: Vec::new() }, file))
    }

    pub fn gaps(&self) -> Vec<Range<usize>> {
        let ends = [0].into_iter().chain(self.leaves.iter().map(|leaf| leaf.end));
        let starts = self.leaves.iter().map(|leaf| leaf.start).chain([self.text.len()]);
        ends.zip(starts).map(|(end, start)| end..start).collect()
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push((range, text.into()));
    }

    /// Removes a member of a list or a block, with the `,` or `;` after it, the comments above it
    /// and the lines that it leaves empty.
    pub fn remove_node(&mut self, mut range: Range<usize>) {
        let next = self.leaves.get(self.leaves.partition_point(|leaf| leaf.start < range.end));
        if let Some(next) = next.filter(|&next| matches!(&self.text[next.clone()], "," | ";")) {
            let rest = &self.text[next.end..];
            range.end = next.end + usize::from(rest.starts_with(' ') && !rest.starts_with(" /"));
        }
        let mut range = self.whole_lines(range);
        let before = self.leaves.partition_point(|leaf| leaf.end <= range.start).checked_sub(1);
        let gap = before.map_or("", |before| &self.text[self.leaves[before].end..range.start]);
        let above = gap.split_inclusive('\n').skip(1).filter(|_| !gap.contains("/*")).collect_vec();
        let comments = above.iter().rev().take_while(|line| line.trim_start().starts_with("//"));
        range.start -= comments.map(|line| line.len()).sum::<usize>();
        self.replace(range, "");
    }

    /// Removes an attribute or a comment, with the line that it leaves empty.
    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(self.whole_lines(range), "");
    }

    fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        let before = self.text[..range.start].rsplit('\n').next().unwrap_or("");
        let after = self.text[range.end..].split_inclusive('\n').next().unwrap_or("");
        if before.trim().is_empty() && (after.trim().is_empty() || after.trim().starts_with("//")) {
            range.start - before.len()..range.end + after.len()
        } else {
            range
        }
    }

    /// Applies the edits. One that lies inside another is dropped.
    pub fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut result, mut done) = (String::new(), 0);
        for (range, text) in &self.edits {
            if range.start >= done || range.end > done {
                result.extend([&self.text[done..range.start.max(done)], text]);
                done = range.end;
            }
        }
        result + &self.text[done..]
    }
}
