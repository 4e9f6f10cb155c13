//! A check here says nothing about code that only another machine compiles. The judges run Linux
//! or Windows, on x86-64.

use crate::bundle::judges::{Judge, System};
use crate::bundle::syntax::{Source, conditions, each_token};
use anyhow::Result;

#[derive(Clone, Copy)]
enum Aspect {
    /// Unix or Windows.
    Family,
    System,
    Processor,
}

/// Some code by which the text may differ between machines.
pub struct Sign {
    aspect: Aspect,
    code: String,
}

pub fn signs(text: &str) -> Result<Vec<Sign>> {
    let source = Source::new(text)?;
    let conditions = conditions::find(&source.tokens);
    let mut signs = Vec::new();
    each_token(&source.tokens, |token| {
        let Some(word) = token.word().map(ToString::to_string) else { return };
        let in_select = token.parent.is_some_and(|arms| arms.follows(&["cfg_select", "!"]));
        let in_cfg = conditions.iter().any(|(place, _)| place.contains(&token.range().start));
        let first = token.parent.filter(|list| list.follows_colons()).map_or(token, |list| *list);
        let (aspect, code) = if in_select || in_cfg {
            (of_condition(&word), format!("cfg({word})"))
        } else if first.follows(&["os", ":", ":"]) {
            (of_module(&word), format!("os::{word}"))
        } else if first.follows(&["arch", ":", ":"]) {
            (Some(Aspect::Processor), format!("arch::{word}"))
        } else {
            return;
        };
        signs.extend(aspect.map(|aspect| Sign { aspect, code }));
    });
    Ok(signs)
}

fn of_condition(name: &str) -> Option<Aspect> {
    match name {
        "unix" | "windows" | "target_family" => Some(Aspect::Family),
        "target_os" | "target_env" | "target_vendor" => Some(Aspect::System),
        "target_arch" | "target_feature" | "target_pointer_width" => Some(Aspect::Processor),
        _ => None,
    }
}

fn of_module(name: &str) -> Option<Aspect> {
    match name {
        "unix" | "windows" | "fd" => Some(Aspect::Family),
        "linux" | "macos" => Some(Aspect::System),
        _ => None,
    }
}

/// `host` is the compiler's, such as `aarch64-apple-darwin`.
pub fn why_unchecked(signs: &[Sign], host: &str, judge: &Judge) -> Option<String> {
    let is_same_family = host.contains("windows") == (judge.system == System::Windows);
    signs.iter().find_map(|Sign { aspect, code }| match aspect {
        Aspect::Family | Aspect::System if !is_same_family => {
            Some(format!("has `{code}`, and {} runs on {:?}", judge.name, judge.system))
        }
        Aspect::System if judge.system == System::Unix && !host.contains("linux") => {
            Some(format!("has `{code}`, which is unchecked on Linux"))
        }
        Aspect::Processor if !host.starts_with("x86_64") => {
            Some(format!("has `{code}`, which is unchecked on x86-64"))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_and_modules_count_and_namesakes_do_not() {
        let sign = |text| signs(text).unwrap().pop().map(|sign| sign.code);
        assert_eq!(sign("#[cfg(not(windows))] use a;").unwrap(), "cfg(windows)");
        assert_eq!(sign("m!(cfg!(target_os = \"linux\"));").unwrap(), "cfg(target_os)");
        assert_eq!(sign("use std::os::{raw, unix::io};").unwrap(), "os::unix");
        assert_eq!(sign("#[cfg(atcoder)] fn f() { a.windows(2); std::os::raw::c_int }"), None);
    }
}
