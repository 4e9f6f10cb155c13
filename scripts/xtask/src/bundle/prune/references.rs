//! What a stretch of code may refer to, going by its tokens.

use crate::bundle::syntax::conditions::hides_code;
use crate::bundle::syntax::{Cursor, each_token, plain};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::BTreeSet;

pub type Path = Vec<String>;

#[derive(Default)]
pub struct References {
    /// A variable counts too, as a path of one word.
    pub paths: BTreeSet<Path>,
    /// Those that may end at a module, as in `use a::{…}`, `a::$name` or `m!(a)`.
    pub open_paths: BTreeSet<Path>,
    /// Any of these may name a method, if only through a macro.
    pub words: BTreeSet<String>,
    /// The same without functions' own names, which call no trait.
    pub used_words: BTreeSet<String>,
    /// Those names alone.
    pub functions: BTreeSet<String>,
    /// Whether it holds a `cfg` that is left to the judge's compiler.
    pub has_condition: bool,
}

impl References {
    pub fn of(code: &(impl ToTokens + ?Sized)) -> References {
        let mut references = References::default();
        each_token(&code.to_token_stream(), |token| {
            references.has_condition |= hides_code(token);
            match token.token() {
                TokenTree::Ident(word) => {
                    references.words.insert(plain(word));
                    references.used_words.extend((!is_declared(token)).then(|| plain(word)));
                    references.functions.extend(token.follows(&["fn"]).then(|| plain(word)));
                    if let Some((path, last)) = path_from(token) {
                        references.open_paths.extend(is_open(last).then(|| path.clone()));
                        references.paths.insert(path);
                    }
                }
                TokenTree::Literal(literal) => {
                    for name in names_in_format_string(&literal.to_string()) {
                        references.paths.insert(vec![name.clone()]);
                        references.words.insert(name);
                    }
                }
                _ => {}
            }
        });
        // Those macros call it without spelling it.
        if references.words.contains("write") || references.words.contains("writeln") {
            references.words.insert("write_fmt".into());
            references.used_words.insert("write_fmt".into());
        }
        references
    }
}

/// The paths in a type that mean something outside its item, unlike a parameter or the `Item` of
/// `Iterator<Item = u8>`.
pub fn paths_in_type(code: &impl ToTokens, generics: &syn::Generics) -> Vec<Path> {
    let is_parameter = |path: &Path| generics.type_params().any(|it| it.ident == path[0]);
    let mut paths = Vec::new();
    each_token(&code.to_token_stream(), |token| {
        if !token.precedes(&["="]) {
            paths.extend(path_from(token).map(|(path, _)| path).filter(|path| !is_parameter(path)));
        }
    });
    paths
}

/// Whether this is a function's own name, a lifetime or a macro's variable.
fn is_declared(word: Cursor) -> bool {
    word.follows(&["fn"]) || word.follows(&["'"]) || (word.follows(&["$"]) && !word.is("crate"))
}

/// `@word` is a macro's own keyword.
fn is_open(last: Cursor) -> bool {
    let is_keyword =
        last.back(1).is_some_and(|it| it.is("@") && it.range().end == last.range().start);
    last.precedes_colons() || last.is_in_use() || (last.called_macro().is_some() && !is_keyword)
}

/// The path that begins at this word, if one does, and its last word.
pub fn path_from(first: Cursor) -> Option<(Path, Cursor)> {
    let is_field = first.follows(&["."]) && !first.follows(&[".", "."]);
    if is_field || first.continues_path() || is_declared(first) || first.is_in_visibility() {
        return None;
    }
    let mut path = vec![plain(first.word()?)];
    let mut last = first;
    while let Some(next) = last.after_colons()
        && let Some(word) = next.word()
    {
        path.push(plain(word));
        last = next;
    }
    Some((path, last))
}

/// `LIMIT` and `WIDTH` in `"{LIMIT:0WIDTH$}"`.
fn names_in_format_string(literal: &str) -> Vec<String> {
    let fields = literal.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches('0').into()).collect()
}
