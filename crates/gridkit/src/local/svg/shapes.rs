//! Boards and marks as SVG elements.

use crate::local::Mark;
use crate::{Grid, Pos};
use itertools::Itertools;

/// Strips are hatched the way their character points, and aslant for any other.
const HATCHES: [(char, u32); 3] = [('/', 45), ('-', 90), ('|', 0)];

pub const INK: &str = "#1f2933";
const FILLED: &str = "#66727f";
const BLUE: &str = "#0b62c4";
const ORANGE: &str = "#c94a00";

/// Where a board lies on the page, and the side of a cell.
#[derive(Clone, Copy)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub side: f64,
}

impl Frame {
    fn centre(self, pos: Pos) -> (f64, f64) {
        (self.x + (pos.col as f64 + 0.5) * self.side, self.y + (pos.row as f64 + 0.5) * self.side)
    }

    /// Lets a path count in cells, which keeps it short.
    fn transform(self) -> String {
        let (x, y) = self.centre(Pos::new(0, 0));
        format!(r#"transform="translate({x:.2} {y:.2}) scale({:.5})""#, self.side)
    }
}

pub struct Page {
    pub body: String,
    /// How far down the page is filled.
    pub y: f64,
}

impl Page {
    /// A page that holds the patterns for hatching, and nothing else yet.
    pub fn new(y: f64) -> Page {
        let mut page = Page { body: String::new(), y };
        for (index, (_, angle)) in HATCHES.iter().enumerate() {
            let tile = r#"width="6" height="6" patternUnits="userSpaceOnUse""#;
            page.add(format!(
                r#"<pattern id="hatch{index}" {tile} patternTransform="rotate({angle})">"#
            ));
            page.add(format!(r#"<path d="M1 0v6" stroke="{ORANGE}"/></pattern>"#));
        }
        page
    }

    fn add(&mut self, element: String) {
        self.body.extend([element.as_str(), "\n"]);
    }

    pub fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let text = text.replace(char::is_control, " ");
        self.add(format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{text}</text>"#));
    }

    /// A rectangle over these cells, at least `thickness` across.
    fn rectangle(&mut self, frame: Frame, (from, to): (Pos, Pos), thickness: f64, style: &str) {
        let ((left, top), (right, bottom)) = (frame.centre(from), frame.centre(to));
        let side = frame.side.max(thickness);
        let (x, y) = (left - side / 2.0, top - side / 2.0);
        let (width, height) = (right - left + side, bottom - top + side);
        self.add(format!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" {style}/>"#
        ));
    }

    pub fn rulers(&mut self, frame: Frame, board: &Grid<u8>) {
        let every = [1, 5, 10, 50, 100].into_iter().find(|&n| n as f64 * frame.side >= 20.0);
        let numbers = |count| (1..=count).filter(move |n| n % every.unwrap_or(1000) == 0);
        for col in numbers(board.width()) {
            let (x, _) = frame.centre(Pos::new(0, col - 1));
            self.text(x, frame.y - 7.0, r#"font-size="11" text-anchor="middle""#, &col.to_string());
        }
        for row in numbers(board.height()) {
            let y = frame.centre(Pos::new(row - 1, 0)).1 + 4.0;
            self.text(frame.x - 7.0, y, r#"font-size="11" text-anchor="end""#, &row.to_string());
        }
    }

    pub fn board(&mut self, frame: Frame, board: &Grid<u8>) {
        let (height, width) = (board.height(), board.width());
        let (first, last) = (Pos::new(0, 0), Pos::new(height - 1, width - 1));
        self.rectangle(frame, (first, last), 0.0, r##"fill="#fff" stroke="#9aa5b1""##);
        self.add(format!(r#"<g {} fill="none" stroke="{FILLED}">"#, frame.transform()));
        // A run of filled cells is a stroke as wide as a row. One path for all leaves no seams.
        let rows = board.rows().enumerate().map(|(number, row)| {
            let runs = row.iter().map(|&symbol| symbol == b'#').dedup_with_count();
            let mut strokes =
                runs.map(|(n, filled)| if filled { format!("h{n}") } else { format!("m{n} 0") });
            format!("M-.5 {number}{}", strokes.join(""))
        });
        self.add(format!(r#"<path d="{}"/>"#, String::from_iter(rows)));
        let roomy = frame.side >= 10.0;
        if roomy && height * width > 1 {
            let across = (1..height).map(|row| format!("M-.5 {}.5h{width}", row - 1));
            let down = (1..width).map(|col| format!("M{}.5 -.5v{height}", col - 1));
            let lines = across.chain(down).join("");
            self.add(format!(r##"<path d="{lines}" stroke="#cbd2d9" stroke-width=".03"/>"##));
        }
        self.add("</g>".into());
        for pos in board.positions().filter(|&pos| roomy && !b".#".contains(&board[pos])) {
            self.glyph(frame.centre(pos), frame.side * 0.5, board[pos].into());
        }
    }

    fn glyph(&mut self, (x, y): (f64, f64), size: f64, glyph: char) {
        let style = format!(r#"font-size="{size:.1}" font-weight="bold" text-anchor="middle""#);
        self.text(x, y + 0.35 * size, &style, &glyph.to_string());
    }

    pub fn mark(&mut self, frame: Frame, mark: &Mark) {
        match mark {
            Mark::Route(cells) => self.line(frame, cells, "", BLUE, 0.3),
            Mark::Loop(cells) => {
                self.line(frame, cells, "z", ORANGE, 0.5);
                self.line(frame, cells, "z", "#fff", 0.16);
                if frame.side < 8.0 {
                    // A ring shows where to zoom in.
                    let (x, y) = frame.centre(cells[0]);
                    for (colour, width) in [("#fff", 6), (ORANGE, 3)] {
                        let style =
                            format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#);
                        self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="14" {style}/>"#));
                    }
                }
            }
            Mark::Area(from, to) => {
                let style =
                    format!(r#"fill="{BLUE}" fill-opacity=".16" stroke="{BLUE}" stroke-width="3""#);
                self.rectangle(frame, (*from, *to), 5.0, &style);
            }
            Mark::Strips(glyph, strips) => {
                let hatch = HATCHES.iter().position(|hatch| hatch.0 == *glyph).unwrap_or(0);
                let style = format!(r#"fill="url(#hatch{hatch})" stroke="{ORANGE}""#);
                strips.iter().for_each(|&strip| self.rectangle(frame, strip, 5.0, &style));
            }
            Mark::Points(glyph, cells) => {
                // A point stays large enough to find, the more so if it is alone.
                let radius = (0.36 * frame.side).max(if cells.len() == 1 { 7.0 } else { 3.0 });
                let style = format!(
                    r##"fill="#ffe08a" stroke="{INK}" stroke-width="{:.2}""##,
                    radius / 8.0
                );
                for (x, y) in cells.iter().map(|&cell| frame.centre(cell)) {
                    self.add(format!(
                        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#
                    ));
                    self.glyph((x, y), 1.3 * radius, *glyph);
                }
            }
        }
    }

    fn line(&mut self, frame: Frame, cells: &[Pos], close: &str, colour: &str, width: f64) {
        let steps = cells.iter().tuple_windows().map(|(a, b)| match (a.row == b.row, a < b) {
            (true, true) => "h1",
            (true, false) => "h-1",
            (false, true) => "v1",
            (false, false) => "v-1",
        });
        let path = format!("M{} {}{}{close}", cells[0].col, cells[0].row, String::from_iter(steps));
        self.add(format!(
            r#"<path {} fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" d="{path}"/>"#,
            frame.transform()
        ));
    }
}
