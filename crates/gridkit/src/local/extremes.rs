//! The inputs that are tried on purpose, since chance seldom gives a solution's worst case.

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Noise,
    Floor,
    Checkerboard,
    Corridor,
}

pub const SHAPES: [Shape; 4] = [Shape::Noise, Shape::Floor, Shape::Checkerboard, Shape::Corridor];

#[derive(Clone, Copy, Debug)]
pub enum End {
    Low,
    High,
}

#[derive(Clone, Copy, Debug)]
pub enum Sides {
    Square,
    Tall,
    Wide,
    OneColumn,
    OneRow,
}

/// What a generator's draws are held to.
#[derive(Clone, Copy, Debug)]
pub struct Extreme {
    /// The generator's calls of `between` take these in turn.
    pub ends: [End; 2],
    pub sides: Sides,
    pub shape: Shape,
}

const OPEN: Extreme = Extreme { ends: [End::High; 2], sides: Sides::Square, shape: Shape::Floor };

/// Every family has these. The scripts learn their names from `--describe`.
pub const EXTREMES: [(&str, Option<Extreme>); 12] = [
    ("open", Some(OPEN)),
    ("noise", Some(Extreme { shape: Shape::Noise, ..OPEN })),
    ("checkerboard", Some(Extreme { shape: Shape::Checkerboard, ..OPEN })),
    ("corridor", Some(Extreme { shape: Shape::Corridor, ..OPEN })),
    ("low", Some(Extreme { ends: [End::Low; 2], ..OPEN })),
    ("high-low", Some(Extreme { ends: [End::High, End::Low], ..OPEN })),
    ("low-high", Some(Extreme { ends: [End::Low, End::High], ..OPEN })),
    ("tall", Some(Extreme { sides: Sides::Tall, ..OPEN })),
    ("wide", Some(Extreme { sides: Sides::Wide, ..OPEN })),
    ("one-column", Some(Extreme { sides: Sides::OneColumn, ..OPEN })),
    ("one-row", Some(Extreme { sides: Sides::OneRow, ..OPEN })),
    ("random", None),
];

impl Sides {
    /// The height and the width.
    pub fn at(self, size: usize) -> (usize, usize) {
        match self {
            Sides::Square => (size, size),
            Sides::Tall => (size, size.div_ceil(2)),
            Sides::Wide => (size.div_ceil(2), size),
            Sides::OneColumn => (size, 1),
            Sides::OneRow => (1, size),
        }
    }
}
