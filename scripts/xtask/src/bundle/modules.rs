//! Gathers a crate's files into one text: modules, `include_str!` and `include_bytes!`.

use super::source::{Source, each_token, follows, range, spells};
use super::{cfg, layout, names};
use crate::output::shown;
use anyhow::{Context, Result, bail, ensure};
use proc_macro2::{Literal, TokenTree};
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

pub fn load(root_file: &Path, features: cfg::Enabled) -> Result<String> {
    load_file(root_file, None, features, &[])
}

/// The modules of `a.rs` lie in the `subfolder` `a`; those of other files lie beside them.
fn load_file(
    path: &Path,
    subfolder: Option<&str>,
    features: cfg::Enabled,
    outer_files: &[PathBuf],
) -> Result<String> {
    let load = || {
        let real_path = fs::canonicalize(path)?;
        ensure!(!outer_files.contains(&real_path), "this file is a module of itself");
        // The compiler, too, reads CRLF as LF and skips a byte order mark and a shebang.
        let text = fs::read_to_string(path)?.replace("\r\n", "\n") + "\n";
        let mut text = text.trim_start_matches('\u{feff}');
        if text.starts_with("#!/") {
            text = text.trim_start_matches(|c| c != '\n');
        }
        let text = cfg::resolve(text, features)?;
        let (mut source, file) = Source::parse(&text)?;

        let folder = path.parent().context("it is in no folder")?;
        let folders =
            Folders { paths: folder.into(), modules: folder.join(subfolder.unwrap_or("")) };
        let mut finder = Finder { source: &mut source, folders, found: Vec::new() };
        finder.visit_file(&file);
        for (module, folders) in finder.found {
            let (path, subfolder) = locate(module, &folders)?;
            let outer_files = [outer_files, std::slice::from_ref(&real_path)].concat();
            let body = load_file(&path, subfolder.as_deref(), features, &outer_files)?;
            source
                .replace(range(&module.semi), format!(" {{\n{}\n}}\n", layout::indent(&body, 1)?));
        }
        embed_files(&mut source, folder)?;
        let text = source.finish();
        ensure_whole(&text)?;
        Ok(text)
    };
    load().with_context(|| shown(path))
}

/// Where a `#[path]` counts from, and where a module without one is sought.
#[derive(Clone)]
struct Folders {
    paths: PathBuf,
    modules: PathBuf,
}

/// Finds each `mod name;`.
struct Finder<'a, 'text, 'ast> {
    source: &'a mut Source<'text>,
    folders: Folders,
    found: Vec<(&'ast syn::ItemMod, Folders)>,
}

impl<'ast> Visit<'ast> for Finder<'_, '_, 'ast> {
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        let attribute = path_attribute(module);
        attribute.iter().for_each(|(attribute, _)| self.source.remove(range(attribute)));
        if module.content.is_none() {
            return self.found.push((module, self.folders.clone()));
        }
        let folder = match attribute {
            Some((_, path)) => self.folders.paths.join(path),
            None => self.folders.modules.join(name(module)),
        };
        let outer = std::mem::replace(
            &mut self.folders,
            Folders { paths: folder.clone(), modules: folder },
        );
        visit::visit_item_mod(self, module);
        self.folders = outer;
    }
}

fn name(module: &syn::ItemMod) -> String {
    syn::ext::IdentExt::unraw(&module.ident).to_string()
}

fn path_attribute(module: &syn::ItemMod) -> Option<(&syn::Attribute, String)> {
    let attribute = names::attribute(&module.attrs, "path")?;
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
            Some((attribute, path.value()))
        }
        _ => None,
    }
}

fn locate(module: &syn::ItemMod, folders: &Folders) -> Result<(PathBuf, Option<String>)> {
    let name = name(module);
    let lists = module.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    ensure!(
        !lists.into_iter().any(
            |list| list.path.is_ident("cfg_attr") && list.tokens.to_string().contains("path =")
        ),
        "the file of module `{name}` depends on the target; declare it once for each, under `cfg`"
    );
    let (flat, nested) =
        (folders.modules.join(format!("{name}.rs")), folders.modules.join(&name).join("mod.rs"));
    match (path_attribute(module), flat.exists(), nested.exists()) {
        (Some((_, path)), ..) => Ok((folders.paths.join(path), None)),
        (None, true, false) => Ok((flat, Some(name))),
        (None, false, true) => Ok((nested, None)),
        _ => bail!("module `{name}` needs exactly one of {} and {}", shown(&flat), shown(&nested)),
    }
}

fn embed_files(source: &mut Source, folder: &Path) -> Result<()> {
    let mut calls = Vec::new();
    each_token(source.tokens.clone(), &mut |tokens, index| {
        let is_text = spells(tokens, index, &["include_str", "!"]);
        if (is_text || spells(tokens, index, &["include_bytes", "!"]))
            && let Some(TokenTree::Group(arguments)) = tokens.get(index + 2)
        {
            let mut first = index;
            for prefix in [&["std", ":", ":"][..], &["core", ":", ":"], &[":", ":"]] {
                first -= if follows(tokens, first, prefix) { prefix.len() } else { 0 };
            }
            calls.push((
                range(&tokens[first]).start..range(arguments).end,
                arguments.stream(),
                is_text,
            ));
        }
    });
    for (call, arguments, is_text) in calls {
        let path = arguments
            .into_iter()
            .next()
            .and_then(|path| syn::parse2::<syn::LitStr>(path.into()).ok());
        let path = path.with_context(|| {
            format!("`{}` needs a plain string as its path", &source.text[call.clone()])
        })?;
        let path = folder.join(path.value());
        let bytes = fs::read(&path).with_context(|| shown(&path))?;
        let literal = if is_text {
            Literal::string(str::from_utf8(&bytes)?)
        } else {
            Literal::byte_string(&bytes)
        };
        source.replace(call, literal.to_string());
    }
    Ok(())
}

/// Under a condition on the target, the check's compiler would not notice these.
fn ensure_whole(text: &str) -> Result<()> {
    let mut loose = None;
    each_token(Source::parse(text)?.0.tokens, &mut |tokens, index| {
        if spells(tokens, index, &["include", "!"])
            && matches!(tokens.get(index + 2), Some(TokenTree::Group(_)))
        {
            loose = Some("`include!`".to_owned());
        } else if spells(tokens, index, &["cfg_select", "!"])
            && tokens.get(index + 2).is_some_and(|arms| arms.to_string().contains("feature"))
        {
            loose = Some("`cfg_select!` on a feature".to_owned());
        } else if spells(tokens, index, &["mod"]) && spells(tokens, index + 2, &[";"]) {
            loose = Some(format!("`mod {};` inside a macro", tokens[index + 1]));
        }
    });
    loose.map_or(Ok(()), |loose| bail!("{loose} cannot be inlined; use a plain `mod` or `#[cfg]`"))
}
