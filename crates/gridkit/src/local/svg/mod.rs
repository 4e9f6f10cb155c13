//! An explanation as a picture. It brings its own background, so any page will do.

mod shapes;

use super::explanation::{Explanation, Mark, wrap};
use crate::{Grid, Pos};
use itertools::Itertools;
use shapes::{Frame, INK, Page};

/// How every picture begins, and so how an earlier one is told from other files.
pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="gridkit""#;

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 24.0;
const LINE_HEIGHT: f64 = 20.0;
const LINE_LENGTH: usize = 82;
/// A fact is not wrapped, and may be all capitals, which are wide.
const FACT_LENGTH: usize = 62;
const LARGEST_CELL: f64 = 32.0;
/// A large board asks for a large picture, so that a cell keeps this many pixels.
const FEWEST_PIXELS: f64 = 3.0;
const LARGEST_ZOOM: f64 = 5.0;

pub fn render(answer: &str, why: &Explanation) -> String {
    let mut page = Page::new(MARGIN + 18.0);
    page.text(MARGIN, page.y, r#"font-size="22" font-weight="bold""#, answer);
    page.y += 6.0;
    for fact in &why.facts {
        let shown: String = fact.chars().take(FACT_LENGTH).collect();
        page.paragraph(&if shown.len() < fact.len() { shown + "…" } else { shown });
    }
    let cells = why.board.height().max(why.board.width()) as f64;
    let side = ((WIDTH - 3.0 * MARGIN) / cells).min(LARGEST_CELL);
    for figure in &why.figures {
        figure.paragraphs.iter().for_each(|paragraph| page.paragraph(paragraph));
        let frame = Frame { x: 2.0 * MARGIN, y: page.y + 36.0, side };
        page.rulers(frame, &why.board);
        page.board(frame, &why.board);
        figure.marks.iter().for_each(|(_, mark)| page.mark(frame, mark));
        page.y = frame.y + side * why.board.height() as f64 + 14.0;
        page.legend(&why.key, &figure.marks);
    }

    let zoom = (FEWEST_PIXELS / side).clamp(1.0, LARGEST_ZOOM);
    let height = (page.y + MARGIN / 2.0).ceil();
    let (pixels_wide, pixels_high) = ((WIDTH * zoom).round(), (height * zoom).round());
    format!(
        r##"{OPENING} width="{pixels_wide}" height="{pixels_high}" viewBox="0 0 {WIDTH} {height}"
font-family="sans-serif" font-size="14" fill="{INK}">
<rect x="0.5" y="0.5" width="{}" height="{}" rx="10" fill="#f6f8fa" stroke="#9aa5b1"/>
{}</svg>
"##,
        WIDTH - 1.0,
        height - 1.0,
        page.body
    )
}

impl Page {
    fn paragraph(&mut self, text: &str) {
        for line in wrap(text, LINE_LENGTH) {
            self.y += LINE_HEIGHT;
            self.text(MARGIN, self.y, r#"xml:space="preserve""#, &line);
        }
    }

    /// Each sample is drawn by the code that draws the real thing, on a board of a cell or two.
    fn legend(&mut self, key: &[(char, String)], marks: &[(String, Mark)]) {
        let (a, b) = (Pos::new(0, 0), Pos::new(0, 1));
        let labels = key.iter().map(|entry| &entry.1).chain(marks.iter().map(|entry| &entry.0));
        let frames = (0..).zip(labels).map(|(index, label)| {
            let x = 2.0 * MARGIN + f64::from(index % 2) * (WIDTH / 2.0 - MARGIN);
            (Frame { x, y: self.y + f64::from(index / 2) * 26.0, side: 18.0 }, label)
        });
        for (index, (frame, label)) in frames.collect_vec().into_iter().enumerate() {
            self.text(frame.x + 38.0, frame.y + 14.0, r#"font-size="13""#, label);
            self.y = frame.y + 26.0;
            let Some(index) = index.checked_sub(key.len()) else {
                self.board(frame, &Grid::filled(1, 1, key[index].0 as u8));
                continue;
            };
            let sample = match marks[index].1 {
                Mark::Route(_) => Mark::Route(vec![a, b]),
                Mark::Loop(_) => Mark::Loop(vec![a, b]),
                Mark::Area(..) => Mark::Area(a, a),
                Mark::Strips(glyph, _) => Mark::Strips(glyph, vec![(a, a)]),
                Mark::Points(glyph, _) => Mark::Points(glyph, vec![a]),
            };
            self.mark(frame, &sample);
        }
    }
}
