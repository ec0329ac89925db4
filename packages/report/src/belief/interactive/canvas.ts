// This runs in the page: see `runInPage`.

export interface Scene {
  /** x and y of each point. */
  points: Float32Array;
  colours: string[];
  codes: Uint8Array;
  /** Where given, the other points fade. */
  matches?: Uint8Array;
  /** The chosen point, then its neighbours. */
  ringed: number[];
}

export interface MapCanvas {
  /** Draws the scene. New points reset the zoom. */
  show(scene: Scene): void;
  /** Zooms about a place on the canvas, in pixels. Returns the new zoom, where 1 shows everything. */
  zoom(factor: number, x?: number, y?: number): number;
  pan(dx: number, dy: number): void;
  /** The point at a place on the canvas, or -1. */
  pointAt(x: number, y: number, reach: number): number;
}

export function createCanvas(canvas: HTMLCanvasElement): MapCanvas {
  const MARGIN = 14;
  let scene: Scene = { points: new Float32Array(), colours: [], codes: new Uint8Array(), ringed: [] };
  // Coordinates from 0 to 1, with y downwards.
  let unit = new Float32Array();
  let [scale, left, top, width, height, pending] = [1, 0, 0, 0, 0, 0];
  const xOf = (i: number): number => left + scale * (MARGIN + unit[2 * i] * (width - 2 * MARGIN));
  const yOf = (i: number): number => top + scale * (MARGIN + unit[2 * i + 1] * (height - 2 * MARGIN));

  const paint = (): void => {
    const pen = canvas.getContext('2d');
    if (!pen) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { codes, colours, matches, ringed } = scene;
    const visible: number[] = [];
    for (let i = 0; i < codes.length; i++)
      if (xOf(i) > -9 && xOf(i) < width + 9 && yOf(i) > -9 && yOf(i) < height + 9) visible.push(i);
    const dots = (list: number[], alpha: number, colourOf: (i: number) => string): void => {
      const radius = Math.max(0.8, Math.min(4.5, (0.2 * width) / Math.sqrt(list.length)));
      pen.globalAlpha = alpha;
      // In blocks, one colour at a time: changing colour is slow, and one colour must not bury the others.
      const block = Math.ceil(list.length / 50);
      for (let start = 0; start < list.length; start += block) {
        for (const colour of new Set(colours.toReversed().concat('#ddd'))) {
          pen.fillStyle = colour;
          for (const i of list.slice(start, start + block)) {
            if (colourOf(i) !== colour) continue;
            if (radius < 1.6) pen.fillRect(xOf(i) - radius, yOf(i) - radius, 2 * radius, 2 * radius);
            else {
              pen.beginPath();
              pen.arc(xOf(i), yOf(i), radius, 0, 2 * Math.PI);
              pen.fill();
            }
          }
        }
      }
    };
    if (matches) dots(visible, 0.6, () => '#ddd');
    dots(matches ? visible.filter((i) => matches[i]) : visible, 0.7, (i) => colours[codes[i]]);
    pen.globalAlpha = 1;
    for (const [place, i] of ringed.entries()) {
      pen.lineWidth = place ? 1 : 2.5;
      pen.beginPath();
      pen.arc(xOf(i), yOf(i), place ? 6 : 9, 0, 2 * Math.PI);
      pen.stroke();
    }
    canvas.dataset.drawn = String(visible.length);
  };
  const redraw = (): void => {
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    left = Math.min(0, Math.max(left, width * (1 - scale)));
    top = Math.min(0, Math.max(top, height * (1 - scale)));
    // A finger scrolls the page until the map is zoomed in.
    canvas.style.touchAction = scale > 1 ? 'none' : 'pan-y';
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(paint);
  };
  new ResizeObserver(redraw).observe(canvas);

  return {
    show(next) {
      if (next.points !== scene.points) {
        const [low, high] = [
          [Infinity, Infinity],
          [-Infinity, -Infinity],
        ];
        next.points.forEach((value, i) => {
          low[i & 1] = Math.min(low[i & 1], value);
          high[i & 1] = Math.max(high[i & 1], value);
        });
        const share = (value: number, axis: number): number =>
          high[axis] > low[axis] ? (value - low[axis]) / (high[axis] - low[axis]) : 0.5;
        unit = next.points.map((value, i) => (i & 1 ? 1 - share(value, 1) : share(value, 0)));
        scale = 1;
      }
      scene = next;
      redraw();
    },
    zoom(factor, x = width / 2, y = height / 2) {
      const next = Math.max(1, Math.min(scale * factor, 2000));
      [left, top, scale] = [x - ((x - left) * next) / scale, y - ((y - top) * next) / scale, next];
      redraw();
      return scale;
    },
    pan(dx, dy) {
      [left, top] = [left + dx, top + dy];
      redraw();
    },
    pointAt(x, y, reach) {
      let [best, least] = [-1, reach * reach];
      for (let i = 0; i < scene.codes.length; i++) {
        const square = (xOf(i) - x) ** 2 + (yOf(i) - y) ** 2;
        if (square < least && (!scene.matches || scene.matches[i])) [best, least] = [i, square];
      }
      return best;
    },
  };
}
