const PLACE_POINTS = [300, 200, 100, 50, 0];

// #region points
export function points(fruits, place) {
  return 10 * fruits + PLACE_POINTS[place - 1];
}
// #endregion
