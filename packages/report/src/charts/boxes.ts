const { abs } = Math;

export interface Place {
  x: number;
  y: number;
}

/** A rectangle, by its centre. */
export interface Box extends Place {
  halfWidth: number;
  halfHeight: number;
}

export const overlap = (a: Box, b: Box, gap = 0): boolean =>
  abs(a.x - b.x) < a.halfWidth + b.halfWidth + gap && abs(a.y - b.y) < a.halfHeight + b.halfHeight + gap;

/** The smallest box that holds the line from `a` to `b`. */
export const spanOf = (a: Place, b: Place): Box => ({
  x: (a.x + b.x) / 2,
  y: (a.y + b.y) / 2,
  halfWidth: abs(a.x - b.x) / 2,
  halfHeight: abs(a.y - b.y) / 2,
});

/** Whether the line from `a` to `b` meets the box, grown by `margin`: neither an axis nor the line's normal parts them. */
export function crosses(a: Place, b: Place, box: Box, margin = 0): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const across = box.halfWidth + margin;
  const down = box.halfHeight + margin;
  const x = box.x - a.x - dx / 2;
  const y = box.y - a.y - dy / 2;
  return (
    abs(x) < across + abs(dx) / 2 &&
    abs(y) < down + abs(dy) / 2 &&
    abs(x * dy - y * dx) <= across * abs(dy) + down * abs(dx)
  );
}

/** A sunflower spiral, which visits the plane evenly from the inside out. */
export function spiral({ x, y }: Place, turn: number): Place {
  const radius = 4 * Math.sqrt(turn);
  return { x: x + radius * Math.cos(2.4 * turn), y: y + radius * Math.sin(2.4 * turn) };
}
