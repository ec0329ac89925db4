/**
 * For each item, the share of the draws in which it lies in its own community (Christensen and Golino, 2021). A draw's
 * communities are matched one to one with the sample's, those with the greatest overlap (Jaccard's) first.
 */
export function itemStability(communities: readonly number[], draws: readonly (readonly number[])[]): number[] {
  const stride = communities.length + 1;
  const sizesOf = (labels: readonly number[]): Int32Array => {
    const sizes = new Int32Array(stride);
    for (const label of labels) sizes[label]++;
    return sizes;
  };
  const sizes = sizesOf(communities);
  const stays = communities.map(() => 0);
  for (const labels of draws) {
    const drawnSizes = sizesOf(labels);
    const shared = new Map<number, { own: number; drawn: number; count: number }>();
    for (const [item, own] of communities.entries()) {
      const key = own * stride + labels[item];
      shared.set(key, { own, drawn: labels[item], count: (shared.get(key)?.count ?? 0) + 1 });
    }
    const overlaps = Array.from(shared.values(), ({ own, drawn, count }) => ({
      own,
      drawn,
      overlap: count / (sizes[own] + drawnSizes[drawn] - count),
    }));
    const matches = new Int32Array(stride);
    for (const { own, drawn } of overlaps.sort((a, b) => b.overlap - a.overlap))
      if (matches[own] === 0 && !matches.includes(drawn)) matches[own] = drawn;
    for (const [item, own] of communities.entries()) if (matches[own] === labels[item]) stays[item]++;
  }
  return stays.map((count) => count / draws.length);
}
