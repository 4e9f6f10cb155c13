//! What a problem says about its answer, apart from how that is drawn.

use crate::{Cell, Grid, Pos};

/// The reason for an answer: words, and marks on the board. `--explain` prints it, and `--svg`
/// paints it with `#` cells filled.
///
/// ```
/// use gridkit::local::{Explanation, Mark};
/// use gridkit::{Grid, Pos};
///
/// let mut why = Explanation::new(&Grid::filled(2, 2, '.'));
/// why.fact("steps: 2");
/// why.say("Go right, then down.");
/// why.mark("the way", Mark::Route(vec![Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 1)]));
/// assert!(why.to_string().starts_with("steps: 2\nGo right, then down.\n"));
/// assert!(why.to_string().contains("1 ╶─┐\n  2 . ╵\n"));
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) board: Grid<u8>,
    pub(super) facts: Vec<String>,
    pub(super) key: Vec<(char, String)>,
    pub(super) figures: Vec<Figure>,
}

/// Words, and the one drawing of the board that they go with.
#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    pub paragraphs: Vec<String>,
    pub marks: Vec<(String, Mark)>,
}

/// Something drawn over the board, as in the example of [`Explanation`]. Each kind has a shape of
/// its own, so none relies on colour. Every position must be on the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Mark {
    /// A line through cells that each share a side with the next.
    Route(Vec<Pos>),
    /// The same, closed from the last cell to the first.
    Loop(Vec<Pos>),
    /// An outlined rectangle, by its top left and bottom right cells.
    Area(Pos, Pos),
    /// Hatched rectangles, given likewise. A terminal fills them with the character, and with
    /// `+` where `-` and `|` cross.
    Strips(char, Vec<(Pos, Pos)>),
    /// Single cells that bear the character.
    Points(char, Vec<Pos>),
}

impl Explanation {
    /// An empty explanation about this board.
    pub fn new<T: Cell>(board: &Grid<T>) -> Explanation {
        let board = board.map(|cell| cell.symbol() as u8);
        Explanation { board, facts: Vec::new(), key: Vec::new(), figures: vec![Figure::default()] }
    }

    /// Tells the legend what one of the board's own symbols means.
    pub fn key(&mut self, symbol: char, meaning: impl Into<String>) {
        self.key.push((symbol, meaning.into()));
    }

    /// Adds a line for scripts. It is printed before the words, and never wrapped.
    pub fn fact(&mut self, line: impl Into<String>) {
        self.facts.push(line.into());
    }

    /// Adds a paragraph. After a mark, it begins a new drawing of the board. A no-break space keeps
    /// two words on one line, and is shown as a plain space.
    pub fn say(&mut self, paragraph: impl Into<String>) {
        if !self.figure().marks.is_empty() {
            self.figures.push(Figure::default());
        }
        self.figure().paragraphs.push(paragraph.into());
    }

    /// Draws over the board and the earlier marks. An empty mark is left out.
    pub fn mark(&mut self, label: impl Into<String>, mark: Mark) {
        let is_empty = match &mark {
            Mark::Route(cells) | Mark::Loop(cells) | Mark::Points(_, cells) => cells.is_empty(),
            Mark::Strips(_, strips) => strips.is_empty(),
            Mark::Area(..) => false,
        };
        if !is_empty {
            self.figure().marks.push((label.into(), mark));
        }
    }

    fn figure(&mut self) -> &mut Figure {
        self.figures.last_mut().expect("`new` adds the first figure")
    }
}

/// A paragraph's lines. They break at spaces alone, so that `2-4` stays whole.
pub(super) fn wrap(paragraph: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(paragraph, options).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}
