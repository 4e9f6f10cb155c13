//! Generated inputs. `find` builds a problem's `generator`, which makes the input of a `recipe`. A recipe
//! with settings shows them beside a `quote` of each call.

pub mod find;
pub mod generator;
mod quote;
pub mod recipe;
