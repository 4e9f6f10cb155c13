//! Lets a library of an older edition compile under edition 2024, which reserves the word `gen`.

use crate::bundle::syntax::{Source, each_token};
use anyhow::Result;

pub fn escape(text: &str) -> Result<String> {
    let mut source = Source::new(text)?;
    each_token(&source.tokens.clone(), |token| {
        // Older compilers know no raw lifetime.
        if token.is("gen") && !token.follows(&["'"]) {
            source.insert(token.range().start, "r#");
        }
    });
    Ok(source.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gen_is_escaped_where_it_is_a_name() {
        let text = "fn gen() { m!(a.gen(), r#gen, general, \"gen\") }";
        let escaped = "fn r#gen() { m!(a.r#gen(), r#gen, general, \"gen\") }";
        assert_eq!(escape(text).unwrap(), escaped);
        assert_eq!(escape(escaped).unwrap(), escaped);
    }
}
