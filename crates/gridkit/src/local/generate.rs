//! Seeded inputs, shared by `--generate`, the tests and the scripts.

use super::Rng;

/// A function that makes one kind of input, with a name and what it probes.
///
/// ```
/// use gridkit::Grid;
/// use gridkit::local::Family;
///
/// let random = Family::new("random", "each cell by a coin toss", |size, rng| {
///     let grid = Grid::from_fn(size, size, |_| if rng.chance(50) { '#' } else { '.' });
///     format!("{size}\n{grid}")
/// });
/// assert_eq!(random.generate(5, 1), random.generate(5, 1));
/// assert_ne!(random.generate(5, 1), random.generate(5, 2));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub(crate) name: &'static str,
    pub(crate) probes: &'static str,
    pub(crate) min_size: usize,
    pub(crate) make: fn(usize, &mut Rng) -> String,
}

impl Family {
    /// `make` returns a whole input, for any size from 2 up.
    pub const fn new(
        name: &'static str,
        probes: &'static str,
        make: fn(usize, &mut Rng) -> String,
    ) -> Family {
        Family { name, probes, min_size: 2, make }
    }

    /// Says that size 1 works too. `--generate` then takes it, `stress.sh` begins there, and
    /// [`Rng::sides`] may give a side of 1.
    #[must_use]
    pub const fn down_to_one(self) -> Family {
        Family { min_size: 1, ..self }
    }

    /// The input that `--generate` prints for this size and seed.
    pub fn generate(&self, size: usize, seed: u64) -> String {
        (self.make)(size, &mut self.rng(seed))
    }

    pub(super) fn rng(&self, seed: u64) -> Rng {
        Rng::new(seed, self.min_size)
    }
}
