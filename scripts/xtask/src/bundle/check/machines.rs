//! A check here says nothing about code that only another operating system compiles.

use crate::bundle::judges::System;
use crate::bundle::syntax::{Source, conditions, each_token};
use anyhow::Result;

pub const OWN: System = if cfg!(windows) { System::Windows } else { System::Unix };

const CONDITIONS: [&str; 6] =
    ["unix", "windows", "target_os", "target_family", "target_env", "target_vendor"];

/// The modules of `std::os` that only some systems have.
const MODULES: [&str; 5] = ["unix", "windows", "linux", "macos", "fd"];

/// Some code by which the text may differ between systems.
pub fn sign_of_dependence(text: &str) -> Result<Option<String>> {
    let source = Source::new(text)?;
    let conditions = conditions::find(&source.tokens);
    let mut sign = None;
    each_token(&source.tokens, |token| {
        if CONDITIONS.iter().any(|name| token.is(name)) {
            let in_select = token.parent.is_some_and(|arms| arms.follows(&["cfg_select", "!"]));
            if in_select || conditions.iter().any(|(place, _)| place.contains(&token.range().start))
            {
                sign = Some(format!("cfg({})", token.token()));
            }
        }
        let first = token.parent.filter(|list| list.follows_colons()).map_or(token, |list| *list);
        if MODULES.iter().any(|name| token.is(name)) && first.follows(&["os", ":", ":"]) {
            sign = Some(format!("os::{}", token.token()));
        }
    });
    Ok(sign)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_and_modules_count_and_namesakes_do_not() {
        let sign = |text| sign_of_dependence(text).unwrap();
        assert_eq!(sign("#[cfg(not(windows))] use a;").unwrap(), "cfg(windows)");
        assert_eq!(sign("m!(cfg!(target_os = \"linux\"));").unwrap(), "cfg(target_os)");
        assert_eq!(sign("use std::os::{raw, unix::io};").unwrap(), "os::unix");
        assert_eq!(sign("#[cfg(atcoder)] fn f() { a.windows(2); std::os::raw::c_int }"), None);
    }
}
