//! Can a walk from `s` that turns at every step visit each floor cell exactly once? O(N²).
//!
//! A cell inside the route has one horizontal and one vertical link, so every run of floor in a
//! row or column pairs off. Only the last cell lacks a link: its run is the one odd run.
//!
//! ```text
//! # .-. .-. #      an even run: its links are forced
//! # .-. E .-. #    the odd run: the end E is at an even offset
//! ```
//!
//! So we try both axes for the first move, force the links, and seek an end that leaves no loop.

// The proof, step by step.
mod route;

// What its steps stand on.
mod board;
mod links;
mod walk;

// What makes them fast. The rest needs only each operation's first line.
mod bits;

#[cfg(feature = "local")]
mod local;
#[cfg(all(test, feature = "local"))]
mod tests;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "local")]
    if let Some(status) = local::cli().run() {
        return status;
    }
    gridkit::run(board::read, route::solve)
}
