//! Puts the file together: a header, the solution, then each library that it uses.

use super::features::{self, Features, dependencies};
use super::judges::{ATCODER_CRATES, PROCONIO_MACROS};
use super::paths::{self, Home};
use super::source::{Source, each_token, is_attribute, range};
use super::{cfg, layout, macros, modules, names, prune};
use crate::workspace::binary;
use anyhow::{Result, bail, ensure};
use cargo_metadata::{Metadata, Package, Target};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

pub struct Bundle {
    pub text: String,
    /// The crates that the judge has to supply.
    pub imports: BTreeSet<String>,
    /// Whether it uses one of proconio's procedural macros.
    pub needs_derive: bool,
    /// Whether it may hold a `cfg(atcoder)`.
    pub asks_for_atcoder: bool,
}

pub fn assemble(metadata: &Metadata, problem: &Package, for_atcoder: bool) -> Result<Bundle> {
    let main = binary(problem)?;
    let own_text = std::fs::read_to_string(&main.src_path).unwrap_or_default();
    let words = own_text.split(|c: char| !c.is_alphanumeric() && c != '_').collect_vec();
    let mut shelf = String::from("libs");
    while words.contains(&shelf.as_str()) {
        shelf.push('_');
    }
    let mut assembly = Assembly {
        shelf: &shelf,
        metadata,
        problem,
        features: features::resolve(metadata, problem),
        for_atcoder,
        libraries: Vec::new(),
        left_out: BTreeMap::new(),
        solution_macros: BTreeSet::new(),
        needs_derive: false,
    };
    let (solution, _) = assembly.load(problem, main, None)?;
    if assembly.needs_derive && !for_atcoder {
        return assemble(metadata, problem, true);
    }

    let link = problem.homepage.iter().map(|link| format!(": {}", one_line(link))).join("");
    let mut text = format!(
        "// {}{link}\n// Made by scripts/bundle.sh: the solution, then what it uses of its libraries.\n\n{}",
        problem.name,
        allow_exceptions(&solution)?.trim_start(),
    );
    if !assembly.libraries.is_empty() {
        let libraries = assembly.libraries.iter().rev().map(|library| &library.text).join("\n");
        let libraries = layout::indent(&prune::prune(&libraries, &solution)?, 0)?;
        text += &format!(
            "\n#[allow(unused, unsafe_code)]\nmod {shelf} {{\n{libraries}\n}} // mod {shelf}\n"
        );
    }
    // Pruning may have taken a crate's only user.
    let words = prune::words(&Source::parse(&text)?.0.tokens);
    let needed = assembly.left_out.iter().filter(|(name, _)| words.contains(*name));
    let imports = needed.map(|(_, package)| import(package)).try_collect()?;
    Ok(Bundle {
        text: layout::tidy(&text)?,
        imports,
        needs_derive: assembly.needs_derive,
        asks_for_atcoder: words.contains("atcoder"),
    })
}

fn import(package: &Package) -> Result<String> {
    let (name, known) = (package.name.as_str(), ATCODER_CRATES.map(|(name, _)| name));
    if known.contains(&name) {
        Ok(name.into())
    } else if library_target(package).is_none() {
        bail!("{name} is a procedural macro, which cannot be inlined, and AtCoder lacks it")
    } else {
        bail!("the crate {name} is not inlined, and not among AtCoder's ({})", known.join(" and "))
    }
}

struct Assembly<'a> {
    metadata: &'a Metadata,
    problem: &'a Package,
    features: Features<'a>,
    for_atcoder: bool,
    /// The libraries lie in this module, where their names cannot clash with the solution's.
    shelf: &'a str,
    /// Each stands after those that it uses.
    libraries: Vec<Library<'a>>,
    /// The crates that are named but not inlined, by their names in code.
    left_out: BTreeMap<String, &'a Package>,
    solution_macros: BTreeSet<String>,
    needs_derive: bool,
}

struct Library<'a> {
    package: &'a Package,
    home: Home,
    text: String,
}

impl<'a> Assembly<'a> {
    /// A crate's text and exported macros. It takes in the libraries that the text names.
    fn load(
        &mut self,
        package: &'a Package,
        target: &Target,
        home: Option<&str>,
    ) -> Result<(String, BTreeSet<String>)> {
        let has_build_script = package.targets.iter().any(Target::is_custom_build);
        ensure!(!has_build_script, "{} has a build script, which no judge runs", package.name);
        // proconio's only feature is its procedural macros, and a file that uses those imports it.
        let is_ours = package.source.is_none();
        let features =
            self.features.get(&package.id).filter(|_| is_ours).cloned().unwrap_or_default();
        let callers = &self.features[&self.problem.id];
        let enabled = cfg::Enabled { own: &features, callers };
        let mut text = modules::load(target.src_path.as_std_path(), enabled)?;
        if home.is_some() {
            text = layout::strip_docs(&text)?;
        } else {
            self.solution_macros = macros::left_in_scope(&text)?;
        }
        if !is_ours {
            text = layout::strip_comments(&text)?;
        }

        let own_library = library_target(package)
            .filter(|_| home.is_none())
            .map(|it| (it.name.as_str(), package));
        let offered =
            dependencies(self.metadata, package).map(|(name, _, package)| (name, package));
        let offered: BTreeMap<&str, &Package> = offered.chain(own_library).collect();
        let mut crates = offered.keys().map(|&name| (name.into(), Home::default())).collect();
        // A dry run tells which of them the code really uses.
        for name in paths::rewrite(&text, home, &crates)?.used {
            let package = offered[name.as_str()];
            self.needs_derive |= package.name == "proconio" && uses_proconio_macro(&text)?;
            crates.insert(name, self.take_in(package)?);
        }
        let rewritten = paths::rewrite(&text, home, &crates)?;
        macros::rewrite(&rewritten.text, home, &rewritten.by_macro_use, &self.solution_macros)
    }

    fn take_in(&mut self, package: &'a Package) -> Result<Home> {
        if let Some(library) = self.libraries.iter().find(|it| it.package.id == package.id) {
            return Ok(library.home.clone());
        }
        let name = package.name.as_str();
        let inline = package.source.is_none() || (name == "proconio" && !self.for_atcoder);
        let Some(target) = library_target(package).filter(|_| inline) else {
            let path = library_target(package).map_or(name.replace('-', "_"), |it| it.name.clone());
            self.left_out.insert(path.clone(), package);
            return Ok(Home { path, ..Home::default() });
        };

        let path = format!("crate::{}::{}", self.shelf, target.name);
        let (body, macros) = self.load(package, target, Some(&path))?;
        let mut title = format!("// {name} {}", package.version);
        if !package.authors.is_empty() {
            title += &format!(", by {}", package.authors.join(", "));
        }
        title.extend(package.license.iter().map(|license| format!(", licence {license}")));
        let text =
            format!("{}\npub mod {} {{\n{body}\n}} // mod {1}\n", one_line(&title), target.name);
        let home = Home { path, macros };
        self.libraries.push(Library { package, home: home.clone(), text });
        Ok(home)
    }
}

fn library_target(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

/// Text from a manifest must not break out of its comment.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn uses_proconio_macro(text: &str) -> Result<bool> {
    let (source, file) = Source::parse(text)?;
    let uses = names::Names::of(&file).uses;
    let mut imported = uses
        .iter()
        .flat_map(|item| names::imports(item))
        .filter(|it| it.path.len() > 1 && it.path[0] == "proconio");
    let mut found = imported.any(|it| PROCONIO_MACROS.iter().any(|name| it.path[1] == name));
    each_token(source.tokens, &mut |tokens, index| {
        if let proc_macro2::TokenTree::Group(group) = &tokens[index]
            && is_attribute(tokens, index)
        {
            let mut words = group.stream().into_iter().map(|word| word.to_string());
            found |= words.any(|word| PROCONIO_MACROS.contains(&word.as_str()));
        }
    });
    Ok(found)
}

/// A solution's `#![forbid(unsafe_code)]` would hit the libraries too, and admits no exception.
fn allow_exceptions(solution: &str) -> Result<String> {
    let (mut source, file) = Source::parse(solution)?;
    for path in file.attrs.iter().map(syn::Attribute::path).filter(|path| path.is_ident("forbid")) {
        source.replace(range(path), "deny");
    }
    Ok(source.finish())
}
