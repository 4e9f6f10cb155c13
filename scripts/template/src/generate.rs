//! Inputs for `stress.sh`, and for the search for the worst case. None of this goes into a submission.

use gridkit::local::Family;

/// The task's largest size.
pub const MAX_SIZE: usize = 1000;

/// A family is a function that makes one kind of input for the task, of a size up to `MAX_SIZE`.
pub const FAMILIES: &[Family] = &[
    // Family::new("maze", "a start, a goal and a number", |size, rng| {
    //     let (h, w) = rng.sides(size);
    //     let mut maze = rng.grid(h, w, ".#");
    //     rng.place(&mut maze, "SG");
    //     format!("{h} {w} {}\n{maze}", rng.between(1, 1_000_000_000_usize))
    // })
    // .down_to_one(),
];
