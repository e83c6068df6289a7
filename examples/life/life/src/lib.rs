//! Conway's Game of Life.

/// Rows of cells, each alive or not.
pub type Board = Vec<Vec<bool>>;

/// Beyond the edges every cell is dead.
pub fn step(board: &Board) -> Board {
    let next = |x: usize, y: usize| {
        let rows = board.iter().take(y + 2).skip(y.saturating_sub(1));
        let around = rows.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1)));
        let neighbours = around.filter(|&&alive| alive).count() - usize::from(board[y][x]);
        matches!((board[y][x], neighbours), (true, 2) | (_, 3))
    };
    (0..board.len()).map(|y| (0..board[y].len()).map(|x| next(x, y)).collect()).collect()
}

/// A string for each row, with `#` for a living cell.
pub fn draw(board: &Board) -> Vec<String> {
    board.iter().map(|row| row.iter().map(|&alive| if alive { '#' } else { '.' }).collect()).collect()
}
