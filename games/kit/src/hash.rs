//! State hashes.

use crate::Cell;

/// A 32-bit FNV-1a hash in the making.
#[derive(Clone, Debug)]
pub struct Fnv(u32);

impl Default for Fnv {
    fn default() -> Self {
        Self(0x811c_9dc5)
    }
}

impl Fnv {
    /// The hash of a text's UTF-8 bytes.
    pub fn of(text: &str) -> u32 {
        Self::default().bytes(text.as_bytes()).finish()
    }

    /// Adds bytes.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        self
    }

    /// Adds numbers, each as its low 32 bits, lowest byte first.
    pub fn numbers<N: Into<i64>>(&mut self, numbers: impl IntoIterator<Item = N>) -> &mut Self {
        for number in numbers {
            self.bytes(&(number.into() as u32).to_le_bytes());
        }
        self
    }

    /// Adds a cell as x and y, or -1 twice for none.
    pub fn cell(&mut self, cell: Option<Cell>) -> &mut Self {
        self.numbers(cell.map_or([-1, -1], |cell| [cell.x, cell.y]))
    }

    /// Adds the length of a list, then its cells.
    pub fn cells<'a>(&mut self, cells: impl ExactSizeIterator<Item = &'a Cell>) -> &mut Self {
        self.numbers([cells.len() as u32]).numbers(cells.flat_map(|cell| [cell.x, cell.y]))
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u32 {
        self.0
    }
}
