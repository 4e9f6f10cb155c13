//! A check here says nothing about code that only another machine compiles. The judges run Linux
//! or Windows, on x86-64.

use crate::bundle::judges::{Judge, System};
use crate::bundle::syntax::{Source, conditions, each_token};
use anyhow::Result;

/// Code that tells Unix from Windows, one system from any other, and one processor from another.
const FAMILY: &str = "cfg(unix) cfg(windows) cfg(target_family) os::unix os::windows os::fd";
const SYSTEM: &str = "cfg(target_os) cfg(target_env) cfg(target_vendor) os::linux os::macos";
const PROCESSOR: &str = "cfg(target_arch) cfg(target_feature) arch::aarch64 arch::asm";

/// The text's conditions, and what it takes from `std::os` and `std::arch`.
pub fn signs(text: &str) -> Result<Vec<String>> {
    let source = Source::new(text)?;
    let conditions = conditions::find(&source.tokens);
    let mut signs = Vec::new();
    each_token(&source.tokens, |token| {
        let Some(word) = token.word().map(ToString::to_string) else { return };
        let in_select = token.parent.is_some_and(|arms| arms.follows(&["cfg_select", "!"]));
        let in_cfg = conditions.iter().any(|(place, _)| place.contains(&token.range().start));
        let first = token.parent.filter(|list| list.follows_colons()).map_or(token, |list| *list);
        let code = if in_select || in_cfg {
            format!("cfg({word})")
        } else if first.follows(&["os", ":", ":"]) {
            format!("os::{word}")
        } else if first.follows(&["arch", ":", ":"]) {
            format!("arch::{word}")
        } else {
            return;
        };
        signs.push(code);
    });
    Ok(signs)
}

/// `host` is the compiler's, such as `aarch64-apple-darwin`.
pub fn why_unchecked(signs: &[String], host: &str, judge: &Judge) -> Option<String> {
    let is_same_family = host.contains("windows") == (judge.system == System::Windows);
    let is_same_system = judge.system == System::Windows || host.contains("linux");
    signs.iter().find_map(|code| {
        let tells = |aspect: &str| aspect.split(' ').any(|it| it == code);
        if !is_same_family && (tells(FAMILY) || tells(SYSTEM)) {
            Some(format!("has `{code}`, and {} runs on {:?}", judge.name, judge.system))
        } else if !is_same_system && tells(SYSTEM) {
            Some(format!("has `{code}`, which is unchecked on Linux"))
        } else if !host.starts_with("x86_64") && tells(PROCESSOR) {
            Some(format!("has `{code}`, which is unchecked on x86-64"))
        } else {
            None
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_and_modules_count_and_namesakes_do_not() {
        let has = |text, sign: &str| signs(text).unwrap().contains(&sign.into());
        assert!(has("#[cfg(not(windows))] use a;", "cfg(windows)"));
        assert!(has("m!(cfg!(target_os = \"linux\"));", "cfg(target_os)"));
        assert!(has("use std::os::{raw, unix::io};", "os::unix"));
        assert_eq!(signs("#[cfg(atcoder)] fn f() { a.windows(2) }").unwrap(), ["cfg(atcoder)"]);
    }
}
