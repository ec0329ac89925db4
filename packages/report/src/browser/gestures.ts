import type { MapCanvas } from './canvas.js';

/** Wheel and pinch zoom, dragging pans, and pointing calls `hover` or `choose` with a point, or with -1 for none. */
export function attachGestures(
  canvas: HTMLCanvasElement,
  map: MapCanvas,
  hover: (point: number, x: number, y: number) => void,
  choose: (point: number) => void,
): void {
  const pressed = new Map<number, { x: number; y: number }>();
  let [travelled, scale] = [0, 1];
  canvas.addEventListener('wheel', (event) => {
    const before = scale;
    scale = map.zoom(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX, event.offsetY);
    // Fully zoomed out, the wheel scrolls the page.
    if (scale > 1 || before > 1) event.preventDefault();
  });
  canvas.addEventListener('pointerdown', ({ pointerId, offsetX: x, offsetY: y }) => {
    canvas.setPointerCapture(pointerId);
    if (!pressed.size) travelled = 0;
    pressed.set(pointerId, { x, y });
  });
  canvas.addEventListener('pointermove', ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pressed.get(pointerId);
    hover(last ? -1 : map.pointAt(x, y, 10), x, y);
    if (!last) return;
    const other = [...pressed.values()].find((place) => place !== last);
    travelled += Math.hypot(x - last.x, y - last.y);
    if (other) {
      const stretch = Math.hypot(x - other.x, y - other.y) / Math.hypot(last.x - other.x, last.y - other.y);
      map.zoom(stretch || 1, other.x, other.y);
    } else map.pan(x - last.x, y - last.y);
    pressed.set(pointerId, { x, y });
  });
  canvas.addEventListener('pointerup', ({ pointerId, offsetX, offsetY, pointerType }) => {
    if (pressed.delete(pointerId) && travelled < 5)
      choose(map.pointAt(offsetX, offsetY, pointerType === 'touch' ? 24 : 10));
  });
  canvas.addEventListener('pointercancel', ({ pointerId }) => pressed.delete(pointerId));
  canvas.addEventListener('pointerleave', () => hover(-1, 0, 0));
}
