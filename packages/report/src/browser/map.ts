// The interactive map. Users' text only ever goes into text nodes.
import type { MapData, NeighbourData } from '../belief/interactive/data.js';
import { createCanvas, type Scene } from './canvas.js';
import { attachGestures } from './gestures.js';
import { createSearch, decode } from './neighbours.js';
import { createTextSearch } from './search.js';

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
const view = () => data.views[viewMenu.selectedIndex];
const colouring = () => data.colourings[view().of][colourMenu.selectedIndex];
const search = createTextSearch(data.statements);
let nearest: ReturnType<typeof createSearch> | undefined;

const number = (count: number): string => count.toLocaleString('en');
const holders = (belief: number): number => data.tallies[belief >> 1][belief & 1];
const tally = (belief: number): string =>
  ['agree', 'disagree', 'pass'].map((answer, i) => `${number(data.tallies[belief >> 1][i])} ${answer}`).join(', ');

function describe(point: number): (string | Node)[] {
  if (view().of === 'people')
    return [[data.ids?.[point], colouring().legend[scene.codes[point]].label].filter(Boolean).join(': ')];
  return [make('b', point & 1 ? 'Disagree: ' : 'Agree: '), make('bdi', data.statements[point >> 1])];
}

function list(entries: [belief: number, note: string][]): HTMLElement {
  const items = entries.map(([belief, note]) => {
    const button = make('button', ...describe(belief), ' ', make('small', note));
    button.onclick = () => {
      choose(belief);
      gestures.reveal(belief);
      // The button is gone, and on a phone the map lies above the list.
      panel.focus({ preventScroll: true });
      canvas.scrollIntoView({ block: 'nearest' });
    };
    return make('li', button);
  });
  return make('ol', ...items);
}

function aboutPerson(person: number): HTMLElement[] {
  const groups = data.colourings.people.flatMap(({ name, legend, codes, rest }) => {
    const code = new Uint8Array(decode(codes))[person];
    return code === rest ? [] : make('p', make('bdi', name), ': ', make('b', legend[code].label));
  });
  const votes = data.votes[person];
  return [
    make('h3', `${data.ids?.[person] ?? 'A person'}, with ${number(votes)} vote${votes === 1 ? '' : 's'}`),
    ...groups,
  ];
}

function aboutBelief(belief: number): HTMLElement[] {
  nearest ??= createSearch(JSON.parse(part('neighbours').textContent) as NeighbourData);
  const found = nearest(belief);
  scene.ringed.push(...found.map(([other]) => other));
  const heading = make('p', ...describe(belief), ' ', make('small', tally(belief)));
  return [
    heading,
    make('h3', 'Nearest beliefs'),
    list(found.map(([other, distance]) => [other, `at ${distance.toPrecision(3)}`])),
  ];
}

function aboutMatches(matches: Uint8Array): HTMLElement[] {
  const found = [...matches.keys()].filter((i) => matches[i]).sort((a, b) => holders(b) - holders(a));
  const count = `${number(found.length)} beliefs match${found.length > 50 ? '; the 50 most held are' : ''}`;
  return [make('h3', count), list(found.slice(0, 50).map((belief) => [belief, tally(belief)]))];
}

/** Shows a person, a belief with its neighbours or, for -1, the search's matches or the help. */
function choose(point: number): void {
  const people = view().of === 'people';
  const hits = people ? undefined : search(query.value);
  scene.matches = hits && scene.codes.map((_, i) => Number(hits[i >> 1]));
  scene.ringed = point < 0 ? [] : [point];
  if (point >= 0) panel.replaceChildren(...(people ? aboutPerson(point) : aboutBelief(point)));
  else panel.replaceChildren(...(scene.matches ? aboutMatches(scene.matches) : help));
  panel.scrollTop = 0;
  map.show({ ...scene });
}

function hover(point: number, x: number, y: number): void {
  tip.hidden = point < 0;
  if (point < 0) return;
  tip.replaceChildren(...describe(point));
  tip.style.left = `${Math.max(0, Math.min(x + 12, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${y > canvas.clientHeight / 2 ? y - tip.offsetHeight - 12 : y + 16}px`;
}

function showColouring(): void {
  const { name, legend, codes, rest } = colouring();
  scene.rest = rest;
  [scene.colours, scene.codes] = [legend.map(({ colour }) => colour), new Uint8Array(decode(codes))];
  part('shown').textContent = `${view().name}. ${name}`;
  part('legend').replaceChildren(
    ...legend.map(({ label, colour }) => {
      const swatch = make('i');
      swatch.style.background = colour;
      return make('span', swatch, label);
    }),
  );
  choose(scene.ringed[0] ?? -1);
}

function showView(): void {
  const { of, axes, ends, points } = view();
  scene.points = new Float32Array(decode(points));
  [part('x').textContent, part('y').textContent] = axes;
  for (const [end, name] of ['left', 'right', 'bottom', 'top'].entries()) part(name).textContent = ends[end] ?? '';
  if (colourMenu.dataset.of !== of) {
    colourMenu.replaceChildren(...data.colourings[of].map(({ name }) => new Option(name)));
    scene.ringed = [];
  }
  colourMenu.dataset.of = of;
  showColouring();
  gestures.reset();
}

const gestures = attachGestures(canvas, map, hover, choose);
[colourMenu.onchange, viewMenu.onchange] = [showColouring, showView];
query.oninput = () => {
  if (view().of === 'people') {
    viewMenu.selectedIndex = data.views.findIndex(({ of }) => of === 'beliefs');
    showView();
  }
  choose(-1);
};
part('in').onclick = () => gestures.zoomBy(2);
part('out').onclick = () => gestures.zoomBy(0.5);
part('reset').onclick = gestures.reset;
viewMenu.replaceChildren(...data.views.map(({ name }) => new Option(name)));
showView();
