//! An inlined crate comes without its procedural macros. So their imports are removed, and
//! `#[fastout]` is written out as what it stands for.

use crate::bundle::syntax::{Names, Source, each_token, imports, range};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Block, Ident, Meta};

const FASTOUT: &str = "fastout";
/// This goes at the top of the function. As with the attribute, the two macros are replaced there
/// alone, and `process::exit` loses what is in the buffer.
const BUFFERED_OUTPUT: &str = r#"
    // In place of #[fastout]: the output is buffered, and flushed when this function returns.
    struct FastoutBuffer(::std::io::BufWriter<::std::io::StdoutLock<'static>>);
    impl FastoutBuffer {
        fn add(&mut self, text: ::std::fmt::Arguments) {
            ::std::io::Write::write_fmt(&mut self.0, text).unwrap();
        }
    }
    impl Drop for FastoutBuffer {
        fn drop(&mut self) {
            let _ = ::std::io::Write::flush(&mut self.0);
        }
    }
    let mut _fastout = FastoutBuffer(::std::io::BufWriter::new(::std::io::stdout().lock()));
    #[allow(unused_macros)]
    macro_rules! print {
        ($($words:tt)*) => {{ _fastout.add(format_args!($($words)*)); }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        () => {{ _fastout.add(format_args!("\n")); }};
        ($($words:tt)*) => {{ _fastout.add(format_args!("{}\n", format_args!($($words)*))); }};
    }
"#;

pub enum Removal {
    /// With the new text.
    Done(String),
    /// With the reason.
    Impossible(String),
}

/// `macros` are those of the crate that the text calls `crate_name`.
pub fn remove(
    text: &str,
    crate_name: &str,
    macros: &[String],
    writes_out_fastout: bool,
) -> Result<Removal> {
    if !macros.iter().any(|name| text.contains(name)) {
        return Ok(Removal::Done(text.into()));
    }
    let mut source = Source::new(text)?;
    let file = source.parse()?;
    // Each macro, by its own name and by those that it is imported under.
    let mut names = BTreeMap::from_iter(macros.iter().map(|name| (name.clone(), name.as_str())));
    let mut second_hand = None;
    for item in Names::of(&file).uses {
        for import in imports(item) {
            let is_of_own_crate = |first: &&Ident| *first == "super" || *first == "crate";
            if import.path.first().is_some_and(is_of_own_crate) {
                let is_imported = |name: &&String| import.path.last().is_some_and(|it| *it == name);
                second_hand = second_hand.or(macros.iter().find(is_imported));
            }
            let ([first, second], Some(alias)) = (&import.path[..], import.name) else { continue };
            if let Some(name) = macros.iter().find(|name| *first == crate_name && second == name) {
                names.insert(alias.to_string(), name);
                source.remove_node(import.branches.last().map_or(range(item), range));
            }
        }
    }

    let mut writer = Writer { source, names: &names, written_out: Vec::new() };
    if writes_out_fastout {
        writer.visit_file(&file);
    }
    let Writer { source, written_out, .. } = writer;
    let mut left = None;
    each_token(&source.tokens, |token| {
        let is_gone = written_out.iter().any(|place| place.contains(&token.range().start));
        if let Some(word) = token.word().filter(|_| token.is_in_attribute() && !is_gone) {
            left = left.or(names.get(&word.to_string()));
        }
    });
    if let (None, Some(name)) = (left, second_hand) {
        bail!(
            "`{name}` cannot be imported from a module of yours; write `use {crate_name}::{name};`"
        );
    }
    Ok(match left {
        None => Removal::Done(source.finish()),
        Some(&FASTOUT) if writes_out_fastout => Removal::Impossible(
            "`fastout` is written out only as a plain #[fastout] on a function outside macros"
                .into(),
        ),
        Some(name) => Removal::Impossible(format!("uses a procedural macro, {name}")),
    })
}

struct Writer<'a> {
    source: Source<'a>,
    names: &'a BTreeMap<String, &'a str>,
    /// Where the attributes stood.
    written_out: Vec<Range<usize>>,
}

impl Writer<'_> {
    fn write_out(&mut self, attributes: &[Attribute], body: &Block) {
        let is_fastout = |attribute: &&Attribute| {
            let Meta::Path(path) = &attribute.meta else { return false };
            let name = path.segments.last().map(|last| last.ident.to_string());
            name.is_some_and(|name| self.names.get(&name) == Some(&FASTOUT))
        };
        let Some(attribute) = attributes.iter().find(is_fastout) else { return };
        // An attribute such as `#![allow(…)]` has to stay first in the body.
        let last_inner = attributes.iter().rfind(|it| matches!(it.style, AttrStyle::Inner(_)));
        let opening = last_inner.map_or(body.brace_token.span.open().byte_range(), range);
        self.source.remove(range(attribute));
        self.source.insert(opening.end, BUFFERED_OUTPUT);
        self.written_out.push(range(attribute));
    }
}

impl Visit<'_> for Writer<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.write_out(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.write_out(&method.attrs, &method.block);
        visit::visit_impl_item_fn(self, method);
    }
}
