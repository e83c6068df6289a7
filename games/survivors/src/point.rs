//! Fixed-point geometry.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// Units in a pixel.
pub const PX: i32 = 256;

/// A position or a movement, in 256ths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// One of 256 directions, clockwise from the upper right: a point on the edge of a square.
    pub fn around(turn: usize) -> Self {
        let along = (turn % 64) as i32 - 32;
        let (x, y) = [(32, along), (-along, 32), (-32, -along), (along, -32)][turn / 64];
        Self { x, y }
    }

    /// The squared distance, which is exact.
    pub fn distance2(self, other: Self) -> i64 {
        let Self { x, y } = other - self;
        i64::from(x).pow(2) + i64::from(y).pow(2)
    }

    /// Whether the other point is at most that far away.
    pub fn is_within(self, reach: i32, other: Self) -> bool {
        self.distance2(other) <= i64::from(reach).pow(2)
    }

    /// The same direction at about that length. An octagon stands in for the circle, so no root is taken.
    // #region scaled
    pub fn scaled(self, length: i32) -> Self {
        let (across, down) = (self.x.abs(), self.y.abs());
        let now = (across.max(down) + across.min(down) * 3 / 8).max(1);
        let scale = |part: i32| (i64::from(part) * i64::from(length) / i64::from(now)) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }
    // #endregion

    /// The nearest of some points, with its key. The first wins a tie.
    pub fn nearest<K>(self, points: impl Iterator<Item = (K, Self)>) -> Option<(K, Self)> {
        points.min_by_key(|&(_, point)| self.distance2(point))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
