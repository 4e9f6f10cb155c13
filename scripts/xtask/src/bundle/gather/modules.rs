//! Gathers a crate's files into one text, with each `mod name;` filled in.

use super::{cfg, includes};
use crate::bundle::syntax::{Names, Source, attribute, each_token, plain, range};
use crate::output::shown;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, mem};
use syn::visit::{self, Visit};

/// Returns the text, and the folders that its files lie in.
pub fn load(
    root: &Path,
    features: &BTreeSet<String>,
    is_library: bool,
) -> Result<(String, BTreeSet<PathBuf>)> {
    let mut loader =
        Loader { features, is_library, open_files: Vec::new(), folders: BTreeSet::new() };
    let root = File { path: root.into(), subfolder: None };
    let text = loader.load(&root).with_context(|| shown(&root.path))?;
    Ok((text, loader.folders))
}

struct File {
    path: PathBuf,
    /// The modules of `a.rs` lie in the subfolder `a`. Those of other files lie beside them.
    subfolder: Option<String>,
}

struct Loader<'a> {
    features: &'a BTreeSet<String>,
    is_library: bool,
    open_files: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Loader<'_> {
    fn load(&mut self, file: &File) -> Result<String> {
        let real_path = fs::canonicalize(&file.path)?;
        ensure!(!self.open_files.contains(&real_path), "this file is a module of itself");
        let folder = file.path.parent().context("it is in no folder")?;
        self.folders.insert(folder.into());

        let mut text = read(&file.path)?;
        if self.is_library {
            text = without_doc_comments(&text)?;
        }
        let text = cfg::resolve(&text, self.features)?;
        let mut source = Source::new(&text)?;
        let syntax = source.parse()?;
        includes::embed(&mut source, &Names::of(&syntax).macros, Some(folder))?;

        let modules = folder.join(file.subfolder.as_deref().unwrap_or(""));
        let folders = Folders { paths: folder.into(), modules };
        let mut finder = Finder { source: &mut source, folders, found: Vec::new() };
        finder.visit_file(&syntax);
        let found = finder.found;
        refuse_loose_ends(&source, &found)?;

        self.open_files.push(real_path);
        for (module, folders) in found {
            let file = locate(module, &folders)?;
            let body = self.load(&file).with_context(|| shown(&file.path))?;
            let (body, name) = (body.trim(), &module.ident);
            source.replace(range(&module.semi), format!(" {{\n{body}\n}} // mod {name}\n"));
        }
        self.open_files.pop();
        Ok(source.finish())
    }
}

/// Like the compiler, this reads CRLF as LF, and skips a byte order mark and a shebang.
fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path)?.replace("\r\n", "\n") + "\n";
    let mut text = text.trim_start_matches('\u{feff}');
    if text.starts_with("#!/") {
        text = text.trim_start_matches(|c| c != '\n');
    }
    Ok(text.into())
}

/// Each of their lines is an attribute, which every later pass would go through. A file's opening
/// `//!` lines may hold its licence, so they become plain comments, among which notices are sought.
fn without_doc_comments(text: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    each_token(&source.tokens.clone(), |token| {
        let comment = if token.is("#") { &text[token.range()] } else { "" };
        match comment.strip_prefix("//!").map(str::trim) {
            Some("") => source.replace(token.range(), ""),
            Some(line) => source.replace(token.range(), format!("// {line}")),
            None if comment.starts_with('/') => source.remove(token.range()),
            None => {}
        }
    });
    Ok(source.finish())
}

#[derive(Clone)]
struct Folders {
    /// Where a `#[path]` counts from.
    paths: PathBuf,
    /// Where a module without one is sought.
    modules: PathBuf,
}

/// Finds each `mod name;`, and removes each `#[path]`.
struct Finder<'a, 'text, 'ast> {
    source: &'a mut Source<'text>,
    folders: Folders,
    found: Vec<(&'ast syn::ItemMod, Folders)>,
}

impl<'ast> Visit<'ast> for Finder<'_, '_, 'ast> {
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        if let Some(attribute) = attribute(&module.attrs, "path") {
            self.source.remove(range(attribute));
        }
        if module.content.is_none() {
            self.found.push((module, self.folders.clone()));
            return;
        }
        let folder = match given_path(module) {
            Some(path) => self.folders.paths.join(path),
            None => self.folders.modules.join(plain(&module.ident)),
        };
        let inner = Folders { paths: folder.clone(), modules: folder };
        let outer = mem::replace(&mut self.folders, inner);
        visit::visit_item_mod(self, module);
        self.folders = outer;
    }
}

fn given_path(module: &syn::ItemMod) -> Option<String> {
    match &attribute(&module.attrs, "path")?.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

fn locate(module: &syn::ItemMod, folders: &Folders) -> Result<File> {
    let name = plain(&module.ident);
    for list in module.attrs.iter().flat_map(|attribute| attribute.meta.require_list()) {
        if list.path.is_ident("cfg_attr") && list.tokens.to_string().contains("path =") {
            bail!(
                "the file of module `{name}` depends on the target; declare it once for each, under `cfg`"
            );
        }
    }
    if let Some(path) = given_path(module) {
        return Ok(File { path: folders.paths.join(path), subfolder: None });
    }
    let flat = folders.modules.join(format!("{name}.rs"));
    let nested = folders.modules.join(&name).join("mod.rs");
    match (flat.exists(), nested.exists()) {
        (true, false) => Ok(File { path: flat, subfolder: Some(name) }),
        (false, true) => Ok(File { path: nested, subfolder: None }),
        _ => bail!("module `{name}` needs exactly one of {} and {}", shown(&flat), shown(&nested)),
    }
}

/// Under a condition on the target, the check's compiler would not notice these.
fn refuse_loose_ends(source: &Source, found: &[(&syn::ItemMod, Folders)]) -> Result<()> {
    let mut loose = None;
    each_token(&source.tokens, |token| {
        if let Some(arguments) = token.macro_arguments() {
            if token.is("include") {
                loose = Some("`include!`".to_owned());
            } else if token.is("cfg_select") && arguments.to_string().contains("feature") {
                loose = Some("`cfg_select!` on a feature".to_owned());
            }
        } else if token.word().is_some() && token.follows(&["mod"]) && token.precedes(&[";"]) {
            let is_found = found.iter().any(|(module, _)| range(&module.ident) == token.range());
            if !is_found {
                loose = Some(format!("`mod {};` inside a macro", token.token()));
            }
        }
    });
    match loose {
        Some(loose) => bail!("{loose} cannot be inlined; use a plain `mod` or `#[cfg]`"),
        None => Ok(()),
    }
}
