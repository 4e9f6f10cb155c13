//! Gives the scripts the inputs of `src/generate.rs`, whatever `main.rs` holds.

#[path = "../src/generate.rs"]
mod generate;

fn main() -> std::process::ExitCode {
    let without_solver = gridkit::cli!(|_| Ok(()), |()| "");
    without_solver.generate(generate::FAMILIES, generate::MAX_SIZE).run().unwrap_or_default()
}
