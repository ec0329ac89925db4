import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { MapCanvas } from './canvas.js';

export interface Gestures {
  /** Zooms about the centre. */
  zoomBy(factor: number): void;
  reset(): void;
  /** Brings a point to the centre, as far as the map's edges allow. */
  reveal(point: number): void;
}

const STEP = 60;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const FACTORS: Record<string, number> = { '+': 2, '=': 2, '-': 0.5 };

/** A plain wheel and a single finger scroll the page. A trackpad's pinch arrives as a wheel with Ctrl. */
function movesMap(event: MouseEvent | TouchEvent): boolean {
  if ('touches' in event) return event.touches.length > 1;
  return event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button;
}

/** Lets pointers and keys zoom and pan. Pointing calls `hover` or `choose` with a point, or with -1 for none. */
export function attachGestures(
  canvas: HTMLCanvasElement,
  map: MapCanvas,
  hover: (point: number, x: number, y: number) => void,
  choose: (point: number) => void,
): Gestures {
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([1, 2000])
    .filter(movesMap)
    .clickDistance(5)
    .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.4, Math.min(0.4, -0.02 * deltaY)))
    .on('zoom', ({ transform }) => map.move(transform));
  const target = select(canvas).call(behaviour);
  const reset = (): void => behaviour.transform(target, zoomIdentity);
  new ResizeObserver(() => {
    behaviour.translateExtent([
      [0, 0],
      [canvas.clientWidth, canvas.clientHeight],
    ]);
    behaviour.translateBy(target, 0, 0);
  }).observe(canvas);

  let reach = 10;
  canvas.addEventListener('pointerdown', ({ pointerType }) => {
    reach = pointerType === 'touch' ? 24 : 10;
  });
  canvas.addEventListener('click', ({ offsetX, offsetY }) => choose(map.pointAt(offsetX, offsetY, reach)));
  canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y, buttons }) =>
    hover(buttons ? -1 : map.pointAt(x, y, 10), x, y),
  );
  canvas.addEventListener('pointerleave', () => hover(-1, 0, 0));
  canvas.addEventListener('keydown', (event) => {
    const { key } = event;
    const { k } = zoomTransform(canvas);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Enter') choose(map.pointAt(canvas.clientWidth / 2, canvas.clientHeight / 2, Infinity));
    else if (key in FACTORS) behaviour.scaleBy(target, FACTORS[key]);
    // Where the whole map is in view there is nothing to move, and the arrows scroll the page.
    else if (key in ARROWS && k > 1)
      behaviour.translateBy(target, (STEP * ARROWS[key][0]) / k, (STEP * ARROWS[key][1]) / k);
    else return;
    event.preventDefault();
  });
  return {
    zoomBy: (factor) => behaviour.scaleBy(target, factor),
    reset,
    reveal: (point) => behaviour.translateTo(target, ...map.home(point)),
  };
}
