//! Cells, directions and the boards that they lie on.

use serde::{Deserialize, Serialize};

use crate::{Mask, within};

/// A place on a board: x grows right and y grows down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// The cell that many steps away. Negative steps go backwards.
    pub fn moved(self, dir: Dir, steps: i32) -> Self {
        let unit = Self::from(dir);
        Self { x: self.x + unit.x * steps, y: self.y + unit.y * steps }
    }

    /// The steps between two cells, across plus down.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

/// A direction, numbered as the bits of a mask are. In JSON it is the `{ x, y }` of one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Cell", try_from = "Cell")]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    /// The four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl From<Dir> for Cell {
    fn from(dir: Dir) -> Self {
        let (x, y) = [(0, -1), (0, 1), (-1, 0), (1, 0)][dir as usize];
        Self { x, y }
    }
}

impl TryFrom<Cell> for Dir {
    type Error = &'static str;

    fn try_from(step: Cell) -> Result<Self, Self::Error> {
        let dir = Self::ALL.into_iter().find(|&dir| Cell::from(dir) == step);
        dir.ok_or("a direction is one step up, down, left or right, such as { x: 1, y: 0 }")
    }
}

/// Where a snake is going, and where it will go on its next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    pub dir: Dir,
    pub next: Dir,
}

impl Heading {
    /// Going straight on.
    pub fn new(dir: Dir) -> Self {
        Self { dir, next: dir }
    }

    /// Takes the first held direction that does not reverse the real one.
    pub fn steer(&mut self, mask: Mask) {
        let wanted = Dir::ALL.into_iter().find(|&dir| mask.holds(dir) && dir != self.dir.opposite());
        self.next = wanted.unwrap_or(self.next);
    }

    /// Makes the turn real, and gives the cell that the head moves to.
    pub fn advance(&mut self, head: Cell) -> Cell {
        self.dir = self.next;
        head.moved(self.dir, 1)
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub cols: i32,
    pub rows: i32,
}

impl Grid {
    /// The board of Snake and Snake VS.
    pub const STANDARD: Self = Self { cols: 16, rows: 17 };

    /// A board of up to 64 cells a side.
    pub fn new(cols: i32, rows: i32) -> Result<Self, String> {
        Ok(Self { cols: within("cols", cols, 1..=64)?, rows: within("rows", rows, 1..=64)? })
    }

    /// Whether a cell is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        (0..self.cols).contains(&cell.x) && (0..self.rows).contains(&cell.y)
    }

    /// Refuses a cell that is off the board, by name.
    pub fn check(self, name: &str, cell: Cell) -> Result<Cell, String> {
        let (Self { cols, rows }, Cell { x, y }) = (self, cell);
        let off = || format!("{name} ({x}, {y}) is off the {cols} by {rows} board");
        self.contains(cell).then_some(cell).ok_or_else(off)
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        (self.cols * self.rows) as usize
    }

    /// A cell's place when they are listed row by row.
    pub fn index(self, cell: Cell) -> usize {
        (cell.y * self.cols + cell.x) as usize
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |y| (0..self.cols).map(move |x| Cell { x, y }))
    }

    /// The cells that are not taken, row by row.
    pub fn free(self, taken: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut free = vec![true; self.area()];
        taken.into_iter().for_each(|cell| free[self.index(cell)] = false);
        self.cells().filter(|&cell| free[self.index(cell)]).collect()
    }

    /// The board as rows joined by newlines: `.` is empty, and later marks cover earlier ones.
    pub fn draw(self, marks: impl IntoIterator<Item = (Cell, char)>) -> String {
        let mut board = vec!['.'; self.area()];
        marks.into_iter().for_each(|(cell, mark)| board[self.index(cell)] = mark);
        board.chunks(self.cols as usize).map(String::from_iter).collect::<Vec<_>>().join("\n")
    }
}
