//! The board with its walls, and the text that describes it.

use kit::{Cell, Dir, Grid};

use crate::rules::START_LENGTH;

/// A board, its walls and the cell where the snake starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Arena {
    pub grid: Grid,
    pub start: Cell,
    walled: Vec<bool>,
}

impl Arena {
    /// A board with no walls that starts in the centre.
    pub fn open(grid: Grid) -> Self {
        Self { grid, start: Cell { x: grid.cols / 2, y: grid.rows / 2 }, walled: vec![false; grid.area()] }
    }

    /// Reads a map. The board is as large as the map, or standard with none, unless a size is given.
    pub fn new(map: Option<&str>, cols: Option<i32>, rows: Option<i32>) -> Result<Self, String> {
        let lines = map.unwrap_or_default().lines();
        let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let size = match lines.iter().map(|line| line.chars().count()).max() {
            Some(widest) => Grid { cols: widest as i32, rows: lines.len() as i32 },
            None => Grid::STANDARD,
        };
        let mut arena = Self::open(Grid::new(cols.unwrap_or(size.cols), rows.unwrap_or(size.rows))?);
        let mut start = None;
        for (y, line) in (0..).zip(lines) {
            for (x, mark) in (0..).zip(line.chars()) {
                let cell = arena.grid.check("the map's cell", Cell { x, y })?;
                match mark {
                    '.' | ' ' => {}
                    'x' => arena.set_wall(cell, true),
                    'p' if start.is_none() => start = Some(cell),
                    'p' => return Err(format!("the map has a second start at ({x}, {y})")),
                    _ => return Err(format!("the map has {mark:?} at ({x}, {y}): use `x`, `p` or `.`")),
                }
            }
        }
        arena.start = start.unwrap_or(arena.start);
        Ok(arena)
    }

    /// The text that `new` reads back as this arena.
    pub fn map(&self) -> String {
        self.grid.draw(self.walls().map(|wall| (wall, 'x')).chain([(self.start, 'p')]))
    }

    /// Builds or removes a wall.
    pub fn set_wall(&mut self, cell: Cell, walled: bool) {
        self.walled[self.grid.index(cell)] = walled;
    }

    /// The walls, row by row.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| !self.is_floor(cell))
    }

    /// Whether a cell is on the board and is no wall.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && !self.walled[self.grid.index(cell)]
    }

    /// Refuses a cell that is no floor, by name.
    pub fn check(&self, name: &str, cell: Cell) -> Result<Cell, String> {
        let Cell { x, y } = self.grid.check(name, cell)?;
        self.is_floor(cell).then_some(cell).ok_or_else(|| format!("{name} ({x}, {y}) is on a wall"))
    }

    /// The free cells in a straight line from the start.
    pub fn run(&self, dir: Dir) -> i32 {
        (1..).take_while(|&steps| self.is_floor(self.start.moved(dir, steps))).count() as i32
    }

    /// Whether the body fits behind a head that faces this way.
    pub fn has_room(&self, dir: Dir) -> bool {
        self.run(dir.opposite()) >= START_LENGTH - 1
    }

    /// The direction with the longest run and room for the body. Ties go right, left, down, up.
    pub fn start_dir(&self) -> Option<Dir> {
        // `max_by_key` keeps the last of equals, and `Dir::ALL` is the tie order backwards.
        Dir::ALL.into_iter().filter(|&dir| self.has_room(dir)).max_by_key(|&dir| self.run(dir))
    }

    /// How many cells can be walked to from the start, itself included.
    pub fn reachable(&self) -> usize {
        let (mut seen, mut open, mut count) = (self.clone(), vec![self.start], 0);
        while let Some(cell) = open.pop() {
            if seen.is_floor(cell) {
                seen.set_wall(cell, true);
                count += 1;
                open.extend(Dir::ALL.map(|dir| cell.moved(dir, 1)));
            }
        }
        count
    }
}
