//! What a generator's calls can be set to, when the scripts search for a solution's worst case.
//!
//! A setting holds for every draw of one call in the source, and gives only what chance could have
//! given too. A new one needs a `Setting`, a name in a `Menu`, and an arm in `rng.rs`. The scripts
//! learn of it from `report`.

use crate::{Error, report::quote};
use itertools::Itertools;
use std::panic::Location;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Random,
    Low,
    High,
    SquareRoot,
    Middle,
    AboveLow(i128),
    Rising,
    Falling,
    EitherEnd,
    FirstLow,
    Zero,
    Never,
    Always,
    ByTurns,
    Unshuffled,
    Reversed,
    Square,
    Tall,
    Wide,
    Floor,
    /// So many cells in 100, by chance.
    Walls(usize),
    Checkerboard,
    Corridor,
    TopLeft,
    BottomRight,
}

/// The settings that suit a kind of call, by their names. The first is the one at the start.
type Menu = &'static [(&'static str, Setting)];

const ONE_NUMBER: Menu = &[("high", Setting::High), ("low", Setting::Low)];
const INSIDE_MANY: Menu =
    &[("at-the-square-root", Setting::SquareRoot), ("in-the-middle", Setting::Middle)];
/// One of a few numbers often chooses a shape or a letter, so each of them is tried.
const INSIDE_FEW: Menu = &[
    ("low-plus-1", Setting::AboveLow(1)),
    ("low-plus-2", Setting::AboveLow(2)),
    ("low-plus-3", Setting::AboveLow(3)),
    ("low-plus-4", Setting::AboveLow(4)),
    ("low-plus-5", Setting::AboveLow(5)),
    ("low-plus-6", Setting::AboveLow(6)),
];
pub const NUMBERS: Menu = &[
    ("random", Setting::Random),
    ("low", Setting::Low),
    ("high", Setting::High),
    ("rising", Setting::Rising),
    ("falling", Setting::Falling),
    ("at-either-end", Setting::EitherEnd),
    ("first-low-then-high", Setting::FirstLow),
];
/// Zero is worth a try only in a range that reaches below it.
const ZERO: Menu = &[("zero", Setting::Zero)];
pub const CHANCE: Menu = &[
    ("random", Setting::Random),
    ("never", Setting::Never),
    ("always", Setting::Always),
    ("by-turns", Setting::ByTurns),
];
pub const ORDER: Menu = &[
    ("random", Setting::Random),
    ("left-as-it-is", Setting::Unshuffled),
    ("reversed", Setting::Reversed),
];
pub const SIDES: Menu =
    &[("a-square", Setting::Square), ("tall", Setting::Tall), ("wide", Setting::Wide)];
pub const GRID: Menu = &[
    ("all-floor", Setting::Floor),
    ("a-tenth-walls", Setting::Walls(10)),
    ("half-walls", Setting::Walls(50)),
    ("all-walls", Setting::Walls(100)),
    ("a-checkerboard", Setting::Checkerboard),
    ("a-corridor", Setting::Corridor),
];
pub const CORNER: Menu =
    &[("at-the-top-left", Setting::TopLeft), ("at-the-bottom-right", Setting::BottomRight)];

/// A line and a column of the generator's source.
type CallSite = (u32, u32);

#[derive(Debug)]
pub struct Settings {
    chosen: Vec<(CallSite, Setting)>,
    /// In the order of their first draws.
    calls: Vec<Call>,
}

#[derive(Debug)]
pub struct Call {
    file: &'static str,
    site: CallSite,
    menu: Menu,
    pub setting: Setting,
    /// How often it has been drawn, this time included.
    pub draws: u64,
    pub may_be_negative: bool,
    /// The most numbers that have lain strictly between its ends.
    pub numbers_inside: i128,
}

impl Settings {
    /// Each word is like `7:13:low`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a String>) -> Result<Settings, Error> {
        let all = [
            ONE_NUMBER,
            INSIDE_MANY,
            INSIDE_FEW,
            NUMBERS,
            ZERO,
            CHANCE,
            ORDER,
            SIDES,
            GRID,
            CORNER,
        ]
        .concat();
        let parse = |word: &str| {
            let (line, column, name) = word.split(':').collect_tuple()?;
            let &(_, setting) = all.iter().find(|(known, _)| *known == name)?;
            Some(((line.parse().ok()?, column.parse().ok()?), setting))
        };
        let refuse = |word: &str| {
            let names = all.iter().map(|(name, _)| name).unique().join(", ");
            Error::new("--settings", quote(word), format!("LINE:COLUMN: and one of {names}"))
        };
        let chosen = words.map(|word| parse(word).ok_or_else(|| refuse(word))).try_collect()?;
        Ok(Settings { chosen, calls: Vec::new() })
    }

    /// Counts a draw by the `caller`.
    pub fn draw(&mut self, caller: &'static Location, menu: Menu) -> &mut Call {
        let site = (caller.line(), caller.column());
        let index = self.calls.iter().position(|call| call.site == site).unwrap_or_else(|| {
            let chosen = self.chosen.iter().find(|(chosen, _)| *chosen == site);
            let setting = chosen.map_or(menu[0].1, |&(_, setting)| setting);
            self.calls.push(Call {
                file: caller.file(),
                site,
                menu,
                setting,
                draws: 0,
                may_be_negative: false,
                numbers_inside: 0,
            });
            self.calls.len() - 1
        });
        self.calls[index].draws += 1;
        &mut self.calls[index]
    }

    /// Fails if no call stands where a setting says, as after an edit of the generator.
    pub fn check_sites(&self) -> Result<(), Error> {
        let mut sites = self.chosen.iter().map(|&(site, _)| site);
        match sites.find(|&site| self.calls.iter().all(|call| call.site != site)) {
            Some((line, column)) => {
                let expected = "a call of the generator there";
                Err(Error::new("--settings", format!("{line}:{column}"), expected))
            }
            None => Ok(()),
        }
    }

    /// A line for each call: its line, column and number of draws, the settings that suit it, and
    /// after a tab its file.
    pub fn report(&self) -> String {
        let line = |call: &Call| {
            let (line, column) = call.site;
            let names = call.settings().iter().map(|(name, _)| name).join(" ");
            format!("{line} {column} {} {names}\t{}\n", call.draws, call.file)
        };
        self.calls.iter().map(line).collect()
    }
}

impl Call {
    fn settings(&self) -> Vec<(&'static str, Setting)> {
        if self.menu != NUMBERS {
            return self.menu.to_vec();
        }
        let few =
            usize::try_from(self.numbers_inside).ok().and_then(|count| INSIDE_FEW.get(..count));
        if self.draws == 1 {
            return [ONE_NUMBER, few.unwrap_or(INSIDE_MANY)].concat();
        }
        let zero = if self.may_be_negative { ZERO } else { &[] };
        [NUMBERS, zero, few.unwrap_or_default()].concat()
    }
}
