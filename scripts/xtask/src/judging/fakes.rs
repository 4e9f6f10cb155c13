//! Solutions that start no process, for the tests beside the code.

use super::solution::{Kind, Program, Solution};
use super::{Sides, Stop};
use crate::inputs::recipe::{Input, Recipe};
use gridkit_runner::{Limits, Rules, Run, Usage, Verdict};
use std::time::Duration;

pub const LIMITS: Limits = Limits { time: Duration::from_secs(1), ..Limits::GENEROUS };

/// `act` gets the input, and gives the milliseconds and the answer. The answer `crash` gives a
/// run-time error.
pub fn program(act: impl Fn(&str) -> (u64, String) + Send + Sync + 'static) -> Program {
    Box::new(move |input, limits| {
        let (milliseconds, answer) = act(&std::fs::read_to_string(input)?);
        let used = Duration::from_millis(milliseconds).min(limits.time + Duration::from_millis(1));
        let verdict = match answer.as_str() {
            _ if used > limits.time => Verdict::TimeLimit { used, limit: limits.time },
            "crash" => Verdict::RuntimeError(Default::default()),
            _ => Verdict::Accepted,
        };
        let usage = Usage { time: used, ..Usage::default() };
        Ok(Run { stdout: answer.into(), stderr: String::new(), verdict, usage })
    })
}

/// Its two builds take so many milliseconds.
pub fn own_crate(checked: Program, as_judge: fn(&str) -> u64) -> Solution<'static> {
    let build = move || Ok(program(move |input| (as_judge(input), "0".into())));
    Solution::new("the crate".into(), Kind::Crate(Box::new(build)), checked, LIMITS)
}

pub fn command(program: Program) -> Solution<'static> {
    Solution::new("the command".into(), Kind::Command, program, LIMITS)
}

pub fn sides<'a>(trusted: Option<Solution<'a>>, tested: Solution<'a>) -> Sides<'a> {
    let rules = Rules::of(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml").as_ref()).unwrap();
    Sides { rules, trusted, tested }
}

pub fn input(size: usize, text: &str) -> Input {
    Input { recipe: Recipe { size: Some(size), ..Recipe::default() }, text: text.into() }
}

/// The verdict or the error, or `passed`.
pub fn in_words<T>(ending: Result<T, Stop>) -> String {
    match ending {
        Ok(_) => "passed".into(),
        Err(Stop::Failed(failure)) => failure.judgement.verdict.to_string(),
        Err(Stop::Error(error)) => error.to_string(),
    }
}
