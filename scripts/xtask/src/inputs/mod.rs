//! Generated inputs. `find` builds a problem's `generator`, which makes the input of a `case`. A case
//! with settings shows them beside a `quote` of each call.

pub mod case;
pub mod find;
pub mod generator;
mod quote;
