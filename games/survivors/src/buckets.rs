//! Finds the enemies near a point without visiting them all. It changes no result.

use crate::{Enemy, Point, content::ENEMIES};

/// A square is 2^12 units, or 16 pixels, wide.
const SHIFT: i32 = 12;
/// Squares in a row before they wrap around. No projectile is nearly that wide.
const SIDE: i32 = 64;
const NONE: u16 = u16::MAX;

/// The enemies of each square, as linked lists of their indexes.
pub struct Buckets {
    first: Vec<u16>,
    next: Vec<u16>,
    largest_radius: i32,
}

fn bucket(col: i32, row: i32) -> usize {
    (row.rem_euclid(SIDE) * SIDE + col.rem_euclid(SIDE)) as usize
}

impl Buckets {
    /// Sorts the enemies into squares.
    pub fn new(enemies: &[Enemy]) -> Self {
        let mut first = vec![NONE; (SIDE * SIDE) as usize];
        let link = |(enemy, index): (&Enemy, u16)| {
            std::mem::replace(&mut first[bucket(enemy.at.x >> SHIFT, enemy.at.y >> SHIFT)], index)
        };
        let next = enemies.iter().zip(0..).map(link).collect();
        Self { first, next, largest_radius: ENEMIES.iter().map(|kind| kind.radius).fold(0, i32::max) }
    }

    /// Visits every enemy that may touch a circle, once each and in no useful order.
    pub fn near(&self, centre: Point, radius: i32, mut visit: impl FnMut(usize)) {
        let reach = radius + self.largest_radius;
        let span = |middle: i32| (middle - reach) >> SHIFT..=(middle + reach) >> SHIFT;
        for row in span(centre.y) {
            for col in span(centre.x) {
                let mut index = self.first[bucket(col, row)];
                while index != NONE {
                    visit(index.into());
                    index = self.next[usize::from(index)];
                }
            }
        }
    }
}
