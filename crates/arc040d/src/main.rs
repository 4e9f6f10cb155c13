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

// The board, its forced links and the walk along them, which the proof uses.
mod board;
mod links;
mod walk;

// Bit tricks that make them fast. To follow the proof, you need only the first sentence of each
// function's comment in there.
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
