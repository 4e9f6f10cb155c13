//! A position off the grid is the caller's slip. The one test here replaces the panic hook.

use gridkit::{Grid, at};
use std::panic::{catch_unwind, set_hook, take_hook};
use std::sync::mpsc::channel;

#[test]
fn a_panic_names_the_caller_s_line_the_position_and_the_size() {
    type Slip = fn(&mut Grid<u8>);
    let cell = "Pos { row: 2, col: 0 }";
    let slips: [(Slip, &str, u32); 10] = [
        (|grid| _ = grid[at(2, 0)], cell, line!()),
        (|grid| grid[at(2, 0)] = 1, cell, line!()),
        (|grid| _ = grid.row(2), "row 2", line!()),
        (|grid| _ = grid.row_mut(2), "row 2", line!()),
        (|grid| _ = grid.column(3), "column 3", line!()),
        (|grid| _ = grid.wrapping_shift(at(2, 0), 0, 0), cell, line!()),
        (|grid| _ = grid.distances([at(2, 0)], |_| true), cell, line!()),
        (|grid| _ = grid.costs([at(2, 0)], |_| None), cell, line!()),
        (|grid| _ = grid.costs([at(0, 0)], |_| [(at(2, 0), 1)]), cell, line!()),
        (|grid| _ = grid.components(|_| true, |_| [at(2, 0)]), cell, line!()),
    ];
    for (slip, place, line) in slips {
        let (sender, reports) = channel();
        set_hook(Box::new(move |panic| sender.send(panic.to_string()).unwrap()));
        let _ = catch_unwind(|| slip(&mut Grid::filled(2, 3, 0)));
        drop(take_hook());
        let report = reports.recv().unwrap();
        assert!(report.contains(&format!("{}:{line}:", file!())), "{report}");
        assert!(report.ends_with(&format!("{place} is off the grid of height 2 and width 3")));
    }
}
