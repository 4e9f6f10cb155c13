//! The figures, laid out.

use super::Row;
use crate::output::table;
use itertools::Itertools;

const BYTES_IN_MIB: f64 = 1024.0 * 1024.0;

/// A line for each family and a column for each program, then each program's worst figures.
pub fn times(rows: &[Row], size: usize) -> String {
    let title = format!("ms at size {size}");
    let mut header = vec![title.as_str()];
    let mut lines = rows.iter().map(|row| vec![row.family.to_owned()]).collect_vec();
    let mut over_baseline = vec!["worst ratio to read-only".to_owned()];
    let mut over_bundle = vec!["slowest over bundle's slowest".to_owned()];
    let mut memory = vec!["peak MiB".to_owned()];

    let bundle_s_slowest = worst(rows, |row| row.bundle().median_ms());
    for (column, job) in rows[0].jobs.iter().enumerate() {
        let time = |row: &Row| row.jobs[column].median_ms();
        header.push(&job.program.name);
        for (line, row) in lines.iter_mut().zip(rows) {
            line.push(figure(time(row), ""));
        }
        let worst_ratio = worst(rows, |row| ratio(time(row), row.baseline().median_ms()));
        over_baseline.push(figure(worst_ratio, "x"));
        over_bundle.push(figure(ratio(worst(rows, time), bundle_s_slowest), "x"));
        memory.push(figure(worst(rows, |row| row.jobs[column].peak_mib), ""));
    }
    lines.extend([over_baseline, over_bundle, memory]);
    table(&header, &lines)
}

/// The bundle at a larger size, against itself at the judge's.
pub fn growth(rows: &[Row], size: usize, large_size: usize) -> String {
    let added_cells = (large_size.pow(2) - size.pow(2)) as f64;
    let line = |row: &Row| {
        let (small, large) = (row.bundle(), row.tenfold.as_ref()?);
        let added_mib = large.peak_mib.zip(small.peak_mib).map(|(large, small)| large - small);
        Some(vec![
            row.family.to_owned(),
            figure(large.median_ms(), ""),
            figure(ratio(large.median_ms(), small.median_ms()), "x"),
            figure(large.peak_mib, ""),
            figure(ratio(large.peak_mib, small.peak_mib), "x"),
            figure(added_mib.map(|mib| mib * BYTES_IN_MIB / added_cells), ""),
        ])
    };
    let title = format!("bundle at size {large_size}");
    let header = [&title, "ms", "growth", "MiB", "growth", "bytes an added cell"];
    table(&header, &rows.iter().filter_map(line).collect_vec())
}

/// The largest value, unless a family has none.
fn worst(rows: &[Row], value: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
    rows.iter().map(value).fold_options(0.0, f64::max)
}

fn ratio(value: Option<f64>, base: Option<f64>) -> Option<f64> {
    Some(value? / base?)
}

fn figure(value: Option<f64>, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}{unit}"))
}
