// The interactive map. Users' text only ever goes into text nodes.
import type { MapData, NeighbourData } from '../belief/interactive/data.js';
import { createCanvas, type Scene } from './canvas.js';
import { attachGestures } from './gestures.js';
import { createSearch, decode } from './neighbours.js';

const part = <T extends HTMLElement>(name: string): T => document.getElementById(`map-${name}`) as T;
const make = (tag: string, ...children: (string | Node)[]): HTMLElement => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};
const data: MapData = JSON.parse(part('data').textContent);
const [viewMenu, colourMenu] = [part<HTMLSelectElement>('view'), part<HTMLSelectElement>('colour')];
const [query, canvas] = [part<HTMLInputElement>('search'), part<HTMLCanvasElement>('canvas')];
const [panel, tip] = [part('panel'), part('tip')];
const help = [...panel.childNodes];
const map = createCanvas(canvas);
const scene: Scene = { points: new Float32Array(), colours: [], codes: new Uint8Array(), ringed: [] };
const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
const view = () => data.views[viewMenu.selectedIndex];
const colouring = () => data.colourings[view().of][colourMenu.selectedIndex];
let nearest: ReturnType<typeof createSearch> | undefined;
let folded: string[] | undefined;

const describe = (point: number): (string | Node)[] => {
  if (view().of === 'people')
    return [[data.ids?.[point], colouring().legend[scene.codes[point]].label].filter(Boolean).join(': ')];
  return [make('b', point & 1 ? 'Disagree: ' : 'Agree: '), make('bdi', data.statements[point >> 1])];
};
const list = (entries: [belief: number, note: string][]): HTMLElement =>
  make(
    'ol',
    ...entries.map(([belief, note]) => {
      const button = make('button', ...describe(belief), ' ', make('small', note));
      button.onclick = () => choose(belief);
      return make('li', button);
    }),
  );
const held = (belief: number): string => `held by ${data.holders[belief].toLocaleString('en')}`;

/** Shows a belief with its neighbours or, for -1, the search's matches or the help. */
const choose = (belief: number): void => {
  const words = view().of === 'beliefs' ? fold(query.value).split(/\s+/).filter(Boolean) : [];
  if (words.length) folded ??= data.statements.map(fold);
  const hits = words.length ? folded?.map((text) => words.every((word) => text.includes(word))) : undefined;
  scene.matches = hits && scene.codes.map((_, i) => Number(hits[i >> 1]));
  scene.ringed = [];
  if (belief >= 0 && view().of === 'beliefs') {
    if (!nearest) {
      const stored: NeighbourData = JSON.parse(part('neighbours').textContent);
      nearest = createSearch(stored);
    }
    const found = nearest(belief);
    scene.ringed = [belief, ...found.map(([other]) => other)];
    const heading = make('p', ...describe(belief), ' ', make('small', held(belief)));
    panel.replaceChildren(
      heading,
      make('h4', 'Nearest beliefs'),
      list(found.map(([b, d]) => [b, `at ${d.toPrecision(3)}`])),
    );
  } else if (hits) {
    const found = [...scene.codes.keys()].filter((i) => hits[i >> 1]).sort((a, b) => data.holders[b] - data.holders[a]);
    const count = `${found.length.toLocaleString('en')} beliefs match${found.length > 50 ? '; the 50 most held are' : ''}`;
    panel.replaceChildren(make('h4', count), list(found.slice(0, 50).map((b) => [b, held(b)])));
  } else panel.replaceChildren(...help);
  panel.scrollTop = 0;
  map.show({ ...scene });
};

colourMenu.onchange = () => {
  const { legend, codes, rest } = colouring();
  scene.rest = rest;
  [scene.colours, scene.codes] = [legend.map(({ colour }) => colour), new Uint8Array(decode(codes))];
  part('legend').replaceChildren(
    ...legend.map(({ label, colour }) => {
      const swatch = make('i');
      swatch.style.background = colour;
      return make('span', swatch, label);
    }),
  );
  choose(scene.ringed[0] ?? -1);
};
viewMenu.onchange = () => {
  const { of, axes, points } = view();
  scene.points = new Float32Array(decode(points));
  [part('x').textContent, part('y').textContent] = axes;
  query.disabled = of === 'people';
  if (colourMenu.dataset.of !== of)
    colourMenu.replaceChildren(...data.colourings[of].map(({ name }) => new Option(name)));
  colourMenu.dataset.of = of;
  colourMenu.dispatchEvent(new Event('change'));
};
query.oninput = () => choose(-1);
for (const [name, factor] of [
  ['in', 2],
  ['out', 0.5],
  ['reset', 0],
] as const)
  part(name).onclick = () => map.zoom(factor);
const hover = (point: number, x: number, y: number): void => {
  tip.hidden = point < 0;
  if (point < 0) return;
  tip.replaceChildren(...describe(point));
  tip.style.left = `${Math.max(0, Math.min(x + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${y > canvas.clientHeight / 2 ? y - tip.offsetHeight - 12 : y + 16}px`;
};
attachGestures(canvas, map, hover, choose);
viewMenu.replaceChildren(...data.views.map(({ name }) => new Option(name)));
viewMenu.dispatchEvent(new Event('change'));
