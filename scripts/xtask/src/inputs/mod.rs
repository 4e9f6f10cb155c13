//! Generated inputs. `find` builds a problem's `generator`, which makes the input of a `case`.
//! `worst_case` tries those that the `strategy` asks for, and a `failure` is saved.

pub mod case;
pub mod failure;
pub mod find;
pub mod generator;
mod strategy;
pub mod worst_case;
