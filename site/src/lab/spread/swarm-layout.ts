/** Where the swarm's dots go. */

/** Each dot's distance from its row's centre line, for dots at these x positions.
 *
 * Dots in one column take turns above and below, in the order given, so an earlier dot stays put.
 * A column too tall for the row is squeezed. Plot's dodge takes quadratic time on near ties, and
 * 2,000 fits that all score 0.99 are just that.
 */
export function swarmOffsets(xs: number[], diameter: number, height: number): number[] {
  const counts = new Map<number, number>();
  const columns = xs.map((x) => Math.round(x / diameter));
  const places = columns.map((column) => {
    const place = counts.get(column) ?? 0;
    counts.set(column, place + 1);
    return place;
  });
  return places.map((place, index) => {
    const levels = Math.floor((counts.get(columns[index]) ?? 1) / 2);
    const step = Math.min(diameter, (height - diameter) / 2 / levels);
    return Math.ceil(place / 2) * (place % 2 ? -step : step);
  });
}
