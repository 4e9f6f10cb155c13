//! The check of a file that imports no crate.
//!
//! It has to pass under its crate's own edition. The judges' set-ups only decide who is listed.

use super::{Checker, Report, cfg_flags};
use crate::bundle::judges::Judge;
use crate::bundle::syntax::words;
use crate::fault::{self, Fault};
use crate::samples::Passed;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::thread;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Setup {
    edition: Edition,
    cfg: Vec<String>,
}

pub fn check<'a>(checker: &Checker<'a>, text: &str) -> Result<Report<'a>> {
    let judges = &checker.bundler.judges.all;
    let own = Setup { edition: checker.problem.edition, cfg: Vec::new() };
    let words = words(text)?;
    let others = judges.iter().flat_map(|judge| setups(judge, &words));
    let others = others.filter(|setup| *setup != own).unique().collect_vec();

    let (samples, results) = thread::scope(|scope| {
        let threads =
            others.iter().map(|setup| scope.spawn(|| passes(checker, text, setup))).collect_vec();
        let samples = attempt(checker, text, &own, "-O");
        let results = threads.into_iter().map(|it| it.join().expect("a check does not panic"));
        (samples, results.collect_vec())
    });
    let samples = samples?;
    let mut failed = Vec::new();
    for (setup, result) in others.into_iter().zip(results) {
        if !result? {
            failed.push(setup);
        }
    }

    let is_listed = |judge: &&Judge| setups(judge, &words).iter().any(|it| !failed.contains(it));
    let limits = failed.iter().map(|setup| cause(setup, &failed)).sorted().dedup().collect();
    Ok(Report {
        samples,
        judges: judges.iter().filter(is_listed).collect(),
        limits,
        warnings: Vec::new(),
    })
}

/// A `cfg` that the text never names changes nothing, and so needs no build of its own.
fn setups(judge: &Judge, words: &BTreeSet<String>) -> Vec<Setup> {
    let is_named = |cfg: &&String| words.contains(cfg.split('=').next().unwrap_or(cfg).trim());
    let cfg = judge.cfg.iter().filter(is_named).cloned().collect_vec();
    judge.editions.iter().map(|&edition| Setup { edition, cfg: cfg.clone() }).collect()
}

/// An unoptimised build is far quicker to make. Only a failed sample, which may be a time-out,
/// calls for an optimised one.
fn passes(checker: &Checker, text: &str, setup: &Setup) -> Result<bool> {
    match fault::catch(attempt(checker, text, setup, "-Cdebug-assertions=no"))? {
        Ok(_) => Ok(true),
        Err(Fault::DoesNotCompile(_)) => Ok(false),
        Err(Fault::Other(_)) => Ok(fault::catch(attempt(checker, text, setup, "-O"))?.is_ok()),
    }
}

fn attempt(checker: &Checker, text: &str, setup: &Setup, flag: &str) -> Result<Option<Passed>> {
    let mut flags = cfg_flags(&setup.cfg);
    flags.push(flag.into());
    checker.attempt(text, setup.edition.as_str(), &flags)
}

fn cause(setup: &Setup, failed: &[Setup]) -> String {
    if failed.contains(&Setup { edition: setup.edition, cfg: Vec::new() }) {
        format!("fails under edition {}", setup.edition.as_str())
    } else {
        format!("fails with `--cfg {}`", setup.cfg.join(" --cfg "))
    }
}
