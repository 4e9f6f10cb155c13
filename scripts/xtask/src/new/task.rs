//! Which task a URL and a title mean. A crate's name follows from that, and so does whether the
//! crate is there already.

use crate::url::Url;
use itertools::Itertools;

/// Words of a URL that tell no task from another.
const FILLER: &str = "problem problems problema probleme problemset task tasks contest contests gym \
    practice index page show showproblem description statement old view php asp aspx jsp html rb";
/// In a host, these stand beside the site's own name.
const DOMAINS: [&str; 8] = ["ac", "co", "com", "edu", "github", "net", "org", "www"];
/// The keys of a query that choose a contest.
const CONTEST_KEYS: [&str; 4] = ["cid", "contest_id", "contestid", "space"];
/// A shorter name, such as `bus`, gets the site's before it.
const SHORTEST_NAME: usize = 5;
const LONGEST_CODE: usize = 40;

pub struct Task {
    site: String,
    /// What the URL calls the page, such as `1669-g` or `abc096-a`. It may be a whole contest's.
    code: String,
    contest: Option<String>,
    /// The `b1` of the title "B1. Easy version".
    pub letter: Option<String>,
}

impl Task {
    pub fn of(url: &str, title: &str) -> Task {
        let url = Url::parse(url);
        let pairs = url.query.iter().flat_map(|pair| pair.split_once('='));
        let (contests, others): (Vec<_>, Vec<_>) =
            pairs.partition(|(key, _)| CONTEST_KEYS.contains(key));
        // Luogu's `P1001` is one task, whichever contest has it.
        let has_own_code = url.path.last().is_some_and(|last| is_task_code(last));
        let contest = contests.first().map(|&(_, value)| value).filter(|_| !has_own_code);
        let ids = others.into_iter().filter(|(key, value)| chooses_task(key, value));
        let path = url.path.iter().map(String::as_str);
        let parts = path.clone().chain(contest).chain(ids.map(|(_, value)| value));
        let parts = parts.map(hyphenated).filter(|part| !part.is_empty()).collect_vec();
        let mut after_contest = path.skip_while(|part| !["contest", "contests"].contains(part));
        let in_path = after_contest.nth(1);
        let code = match &parts[..] {
            // On a contest's own page, what stands before its number is a group or the like.
            [.., last] if Some(last.as_str()) == in_path => last.clone(),
            [.., before, last] if (is_letter(last) || is_number(last)) && before != "p" => {
                format!("{before}-{last}")
            }
            _ => parts.last().cloned().unwrap_or_default(),
        };
        let contest = contest.or(in_path).map(hyphenated).filter(|contest| !contest.is_empty());
        Task { site: site(&url), code, contest, letter: letter(title) }
    }

    /// Whether both are at one page of one site, with no two letters to tell them apart.
    pub fn may_be(&self, other: &Task) -> bool {
        let own = self.code_with(self.letter.as_ref().or(other.letter.as_ref()));
        let theirs = other.code_with(other.letter.as_ref().or(self.letter.as_ref()));
        self.site == other.site && own == theirs
    }

    /// Whether the code is known to be that of one task alone. At other sites, a part of the URL
    /// that it leaves out may matter, such as a year.
    pub fn is_exact(&self) -> bool {
        let has_letter = self.code.rsplit_once('-').is_some_and(|(_, last)| is_letter(last));
        has_letter && ["atcoder", "codeforces"].contains(&self.site.as_str())
    }

    /// The best first, without end.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let mut short = match (&self.contest, &self.letter) {
            (Some(contest), Some(letter)) => format!("{contest:.LONGEST_CODE$}-{letter}"),
            _ => format!("{:.LONGEST_CODE$}", self.code_with(self.letter.as_ref())),
        };
        let long = format!("{:.15}-{short}", self.site).trim_end_matches('-').to_owned();
        if self.site == "codeforces" {
            short.insert_str(0, "cf");
        }
        let stands_alone = begins_with_letter(&short) && short.len() >= SHORTEST_NAME;
        let numbered = (2..).map({
            let long = long.clone();
            move |number| format!("{long}-{number}")
        });
        stands_alone.then_some(short).into_iter().chain([long]).chain(numbered)
    }

    fn code_with(&self, letter: Option<&String>) -> String {
        let Some(letter) = letter else { return self.code.clone() };
        let before = self.code.strip_suffix(letter);
        if before.is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_alphabetic())) {
            return self.code.clone();
        }
        format!("{}-{letter}", self.code).trim_start_matches('-').into()
    }
}

/// True of `id=CGL_1_A` and `id_task=5`. The rest of a query is settings, such as `tab=statement`.
fn chooses_task(key: &str, value: &str) -> bool {
    let is_some_id = key.starts_with("id") || key.ends_with("id");
    ["id", "pid", "num", "problem"].contains(&key) || (is_some_id && is_number(value))
}

/// `codeforces`, for `m1.codeforces.com` and for `codeforc.es`.
fn site(url: &Url) -> String {
    let host = url.host.replace("codeforc.es", "codeforces.com");
    // The last label is the country or the like.
    let label = host.rsplit('.').skip(1).find(|label| !DOMAINS.contains(label));
    let label = hyphenated(label.unwrap_or_default());
    if begins_with_letter(&label) { label } else { "task".into() }
}

/// From "A. One", "B1 - Two", "Ex: Three" or "Problem C - Four".
fn letter(title: &str) -> Option<String> {
    let title = title.trim().trim_start_matches("Problem ");
    let label = title.split(['.', ':']).next()?.split(" - ").next()?;
    let letters = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let are_capitals = letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_label = (letters == "Ex" || are_capitals) && (1..=2).contains(&letters.len());
    (is_label && label.len() <= 3).then(|| label.to_ascii_lowercase())
}

/// Such as `a`, `b1` or `ex`.
fn is_letter(word: &str) -> bool {
    begins_with_letter(word) && word.len() <= 2
}

/// Such as `p1001` or `cf1669g`.
fn is_task_code(word: &str) -> bool {
    begins_with_letter(word) && !is_letter(word) && word.contains(|c: char| c.is_ascii_digit())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn begins_with_letter(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Its words with `-` between them, without fillers and escapes such as `%20`.
fn hyphenated(text: &str) -> String {
    let mut pieces = text.split('%');
    let first = pieces.next();
    let plain = first.into_iter().chain(pieces.filter_map(|piece| piece.get(2..)));
    let words = plain.flat_map(|piece| piece.split(|c: char| !c.is_ascii_alphanumeric()));
    words.filter(|word| !word.is_empty() && !FILLER.split(' ').contains(word)).join("-")
}

#[test]
fn a_name_is_short_and_what_people_call_the_task() {
    for (url, title, name) in [
        ("atcoder.jp/contests/abc096/tasks/abc096_a?lang=en", "A - Day", "abc096-a"),
        ("atcoder.jp/contests/arc070/tasks/arc070_d", "F - Honest", "arc070-f"),
        ("atcoder.jp/contests/typical90/tasks/typical90_a", "001 - Yokan", "typical90-a"),
        ("codeforces.com/contest/1669/problem/G?locale=en", "G. Fall", "cf1669-g"),
        ("m1.codeforces.com/problemset/problem/7/B1?f0a28=1#submit", "B1. Easy", "cf7-b1"),
        ("codeforces.com/contest/7/problems?mobile=false", "C. Line", "cf7-c"),
        ("www.codechef.com/START1/problems/ABC?tab=statement", "Mr. X", "codechef-abc"),
        ("www.hackerrank.com/challenges/two-sum/problem?isFullScreen=true", "Two", "two-sum"),
        ("www.luogu.com.cn/problem/P1001#submit", "P1001 A+B", "p1001"),
        ("poj.org/problem?id=1000", "A + B", "poj-1000"),
        ("acmp.ru/index.asp?main=task&id_task=2&fbclid=x1", "Sum", "acmp-2"),
        ("vjudge.net/contest/4#problem/P", "P - Sum", "vjudge-4-p"),
        ("10.0.0.1:8080/%E9%A2%98/../", "", "task"),
    ] {
        assert_eq!(Task::of(&format!("https://{url}"), title).names().next().unwrap(), name);
    }
}
