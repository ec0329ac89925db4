export interface Scene {
  /** x and y of each point. */
  points: Float32Array;
  colours: string[];
  codes: Uint8Array;
  /** The code of the grey points, which lie under the others. */
  rest?: number;
  /** Where given, the other points fade. */
  matches?: Uint8Array;
  /** The chosen point, then its neighbours. */
  ringed: number[];
}

export interface MapCanvas {
  show(scene: Scene): void;
  /** Draws the scene enlarged `k` times, with its corner at `x` and `y`. */
  move(transform: { k: number; x: number; y: number }): void;
  /** Where a point lies on the canvas before any zoom, in pixels. */
  home(point: number): [number, number];
  /** The point at a place on the canvas, or -1. */
  pointAt(x: number, y: number, reach: number): number;
}

/** Blends a disc into the pixels. For 100,000 dots this is many times faster than the canvas's own shapes. */
function stampDot({ data, width, height }: ImageData, x: number, y: number, radius: number, rgb: number): void {
  for (let row = Math.max(0, Math.floor(y - radius)); row < Math.min(height, y + radius); row++) {
    for (let column = Math.max(0, Math.floor(x - radius)); column < Math.min(width, x + radius); column++) {
      const inside = radius + 0.5 - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
      if (inside <= 0) continue;
      const opacity = 0.7 * Math.min(inside, 1);
      for (let channel = 0, at = 4 * (row * width + column); channel < 3; channel++, at++)
        data[at] += opacity * (((rgb >> (16 - 8 * channel)) & 255) - data[at]);
    }
  }
}

export function createCanvas(canvas: HTMLCanvasElement): MapCanvas {
  const MARGIN = 14;
  let scene: Scene = { points: new Float32Array(), colours: [], codes: new Uint8Array(), ringed: [] };
  // Coordinates from 0 to 1, with y downwards.
  let unit = new Float32Array();
  let [scale, left, top, width, height, pending] = [1, 0, 0, 0, 0, 0];
  const home = (i: number, axis: number): number =>
    MARGIN + unit[2 * i + axis] * ((axis ? height : width) - 2 * MARGIN);
  const xOf = (i: number): number => left + scale * home(i, 0);
  const yOf = (i: number): number => top + scale * home(i, 1);

  const paint = (): void => {
    const pen = canvas.getContext('2d');
    if (!pen || !width || !height) return;
    const { codes, colours, rest, matches, ringed } = scene;
    const ratio = devicePixelRatio;
    [canvas.width, canvas.height] = [width * ratio, height * ratio];
    const image = pen.createImageData(canvas.width, canvas.height);
    image.data.fill(255);
    const visible: number[] = [];
    for (let i = 0; i < codes.length; i++)
      if (xOf(i) > -9 && xOf(i) < width + 9 && yOf(i) > -9 && yOf(i) < height + 9) visible.push(i);
    const dots = (list: number[], colourOf: (i: number) => string): void => {
      const radius = ratio * Math.max(0.9, Math.min(4.5, (0.2 * width) / Math.sqrt(list.length)));
      for (const i of list)
        stampDot(image, ratio * xOf(i), ratio * yOf(i), radius, Number.parseInt(colourOf(i).slice(1), 16));
    };
    if (matches) dots(visible, () => '#dddddd');
    const shown = matches ? visible.filter((i) => matches[i]) : visible;
    dots([...shown.filter((i) => codes[i] === rest), ...shown.filter((i) => codes[i] !== rest)], (i) =>
      matches && codes[i] === rest ? '#555555' : colours[codes[i]],
    );
    pen.putImageData(image, 0, 0);
    pen.scale(ratio, ratio);
    for (const [place, i] of ringed.entries()) {
      pen.lineWidth = place ? 1 : 2.5;
      pen.beginPath();
      pen.arc(xOf(i), yOf(i), place ? 6 : 9, 0, 2 * Math.PI);
      pen.stroke();
    }
    canvas.dataset.drawn = String(visible.length);
    canvas.dataset.chosenInView = String(visible.includes(ringed[0]));
  };
  const redraw = (): void => {
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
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
      }
      scene = next;
      redraw();
    },
    move({ k, x, y }) {
      [scale, left, top] = [k, x, y];
      redraw();
    },
    home: (point) => [home(point, 0), home(point, 1)],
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
