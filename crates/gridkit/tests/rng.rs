//! What a generator draws.

use gridkit::local::{Family, Rng};
use itertools::Itertools;

fn draws(
    seeds: std::ops::Range<u64>,
    size: usize,
    make: fn(usize, &mut Rng) -> String,
) -> Vec<String> {
    seeds.map(|seed| Family::new("", "", make).generate(size, seed)).collect()
}

#[test]
fn between_has_all_its_numbers_and_its_ends_often() {
    let small = draws(0..200, 0, |_, rng| rng.between(-2, 2_i64).to_string());
    assert_eq!(small.iter().sorted().dedup().join(" "), "-1 -2 0 1 2");
    let wide = draws(0..800, 0, |_, rng| rng.between(1, usize::MAX).to_string());
    let counts = wide.into_iter().counts();
    assert!(counts["1"] > 70 && counts[&usize::MAX.to_string()] > 70 && counts.len() > 500);
}

#[test]
fn the_larger_side_is_the_size_and_the_other_is_1_only_if_the_family_goes_down_to_it() {
    let family = Family::new("", "", |size, rng| format!("{:?}", rng.sides(size)));
    let sides = |family: Family, size| {
        (0..400).map(|seed| family.generate(size, seed)).sorted().dedup().join("")
    };
    assert_eq!(sides(family.down_to_one(), 3), "(1, 3)(2, 3)(3, 1)(3, 2)(3, 3)");
    assert_eq!([sides(family, 3), sides(family, 1)], ["(2, 3)(3, 2)(3, 3)", "(2, 2)"]);
}

#[test]
fn any_eight_seeds_in_a_row_give_each_shape_at_full_size() {
    let boards = draws(0..100, 5, |size, rng| {
        let (height, width) = rng.sides(size);
        rng.grid(height, width, ".#o").to_string().replace('\n', " ")
    });
    let floor = "..... ".repeat(5);
    let checkerboard = ".#.#. #.#.# .#.#. #.#.# .#.#. ";
    let corridor = "..... ####. ..... .#### ..... ";
    for eight in boards.windows(8) {
        assert!(
            [&floor, checkerboard, corridor].iter().all(|shape| eight.iter().any(|it| it == shape))
        );
        assert!(eight.iter().filter(|board| board.len() == floor.len()).count() >= 4);
    }
    assert_eq!(boards[1..4], [&floor, checkerboard, corridor]);
    let walls = boards.iter().step_by(8).map(|noise| noise.matches(['#', 'o']).count());
    assert!(walls.clone().min() < Some(8) && walls.max() > Some(17));
    assert!(boards.iter().any(|board| board.contains('o')));
}

#[test]
fn each_placed_symbol_has_a_cell_of_its_own() {
    let make = |size, rng: &mut Rng| {
        let mut grid = rng.grid(size, size, ".");
        rng.place(&mut grid, "SG");
        rng.place(&mut grid, "G");
        rng.place(&mut grid, "T");
        grid.to_string()
    };
    for size in [2, 9] {
        for board in draws(0..100, size, make) {
            assert_eq!(board.chars().filter(char::is_ascii_uppercase).sorted().join(""), "GGST");
        }
    }
    assert!(draws(0..100, 30, make).iter().filter(|board| !board.starts_with('.')).count() > 20);
    assert!(std::panic::catch_unwind(|| draws(0..1, 1, make)).is_err());
}

#[test]
fn a_new_grid_has_all_its_cells_free() {
    let cases = draws(0..1, 1, |size, rng| {
        let mut case = || {
            let mut grid = gridkit::Grid::filled(size, size, '.');
            rng.place(&mut grid, "S");
            grid.to_string()
        };
        case() + &case()
    });
    assert_eq!(cases, ["S\nS\n"]);
}

#[test]
fn a_shuffle_gives_each_order_about_as_often() {
    let orders = draws(0..1200, 0, |_, rng| {
        let mut letters = ['a', 'b', 'c'];
        rng.shuffle(&mut letters);
        rng.shuffle::<char>(&mut []);
        String::from_iter(letters)
    });
    let counts = orders.into_iter().counts();
    assert!(counts.len() == 6 && counts.values().all(|count| (160..240).contains(count)));
}
