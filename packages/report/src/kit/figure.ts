import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { INK, type Swatch } from './colours.js';
import { html } from './html.js';
import type { Table } from './table.js';
import { FONT_FAMILY, FONT_SIZE, FONT_SIZE_ADJUST, fitText, textWidth, wrapText } from './text-width.js';

/** A table drawn as a picture. Its CSV holds the values that are plotted. */
export interface Figure extends Table {
  /** Whether it takes the page's whole width. It is then drawn a second time, for phones. */
  wide?: boolean;
  legend?: readonly Swatch[];
  /** Lines of text under the plot, such as what the ends of its axes mean. */
  notes?: readonly string[];
  /** What its short labels stand for at this width, for its file. The page has a table of them. */
  key?(width: number): string[];
  /** What to plot at this width. The legend comes on top of `height` and `marginTop`. */
  plot(width: number): Plot.PlotOptions;
}

export const NARROW = 360;
const WIDE = 740;
const LINE = 18;
const NOTE_LINE = 15;
const USUAL_MARGIN = 56;

/** Lays out the legend in lines. It is part of the SVG, so that the file stands alone. */
function placeLegend(legend: readonly Swatch[], width: number): (Swatch & { x: number; y: number })[] {
  let [x, y] = [8, LINE / 2];
  return legend.map(({ colour, label }) => {
    const text = fitText(label, width - 30);
    const length = textWidth(text) + 16;
    if (x > 8 && x + length > width) [x, y] = [8, y + LINE];
    x += length + 12;
    return { colour, label: text, x: x - length - 12, y };
  });
}

function element(parent: Element, name: string, attributes: Record<string, string | number>, text = ''): Element {
  const child = parent.ownerDocument.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, String(value));
  child.textContent = text;
  return parent.appendChild(child);
}

/** Attributes whose digits beyond a hundredth of a pixel would double the file. */
const GEOMETRY = new Set('d cx cy x y x1 x2 y1 y2 width height transform'.split(' '));

/** Plots below `top`, and does so again if the left margin proves too narrow for the axis's numbers and title. */
function plotWithRoom(options: Plot.PlotOptions, width: number, top: number): Element {
  const { height = 280, marginTop = 10, x, y } = options;
  const axis = { labelAnchor: 'center', labelArrow: 'none', tickSize: 4 } as const;
  const plot = (marginLeft: number): Element =>
    Plot.plot({
      document: parseHTML('<html></html>').document,
      marginLeft,
      marginRight: 22,
      marginBottom: 40,
      ...options,
      width,
      height: height + top,
      marginTop: marginTop + top,
      x: { ...axis, tickSpacing: 64, labelOffset: 35, ...x },
      y: { ...axis, ...y },
    });
  const svg = plot(USUAL_MARGIN);
  const ticks = [...svg.querySelectorAll('[aria-label="y-axis tick label"] text')];
  const needed = Math.max(...ticks.map((tick) => textWidth(tick.textContent))) + 26;
  return needed > USUAL_MARGIN && options.marginLeft === undefined ? plot(needed) : svg;
}

interface Drawing {
  markup: string;
  width: number;
  height: number;
}

/** The figure as an SVG element. */
export function drawFigure(figure: Figure, width = figure.wide ? WIDE : NARROW): Drawing {
  const legend = placeLegend(figure.legend ?? [], width);
  const svg = plotWithRoom(figure.plot(width), width, legend.length ? legend[legend.length - 1].y + LINE / 2 : 0);
  svg.querySelector('style')?.remove();
  const notes = (figure.notes ?? []).flatMap((note) => wrapText(note, width - 16));
  const top = Number(svg.getAttribute('height'));
  const height = top + NOTE_LINE * notes.length + (notes.length && 8);
  const attributes = {
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': FONT_FAMILY,
    'font-size': FONT_SIZE,
    style: `font-size-adjust:${FONT_SIZE_ADJUST}`,
    color: INK,
    role: 'img',
  };
  for (const [key, value] of Object.entries(attributes)) svg.setAttribute(key, String(value));
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  const key = element(svg, 'g', { 'aria-label': 'legend', 'text-anchor': 'start' });
  for (const { x, y, colour, label } of legend) {
    element(key, 'rect', { x, y: y - 5.5, width: 11, height: 11, rx: 2, fill: colour });
    element(key, 'text', { x: x + 16, y, dy: '0.35em' }, label);
  }
  for (const [i, note] of notes.entries()) element(key, 'text', { x: 8, y: top + NOTE_LINE * (i + 1) }, note);
  // Plot labels each group of marks, but a picture has no parts for a screen reader, and ARIA allows no label on them.
  for (const group of svg.querySelectorAll('[aria-label]')) group.setAttribute('aria-hidden', 'true');
  for (const node of svg.querySelectorAll('path, circle, line, rect, text')) {
    for (const { name, value } of [...node.attributes]) {
      if (GEOMETRY.has(name)) node.setAttribute(name, value.replace(/(\.\d\d)\d+/g, '$1'));
    }
  }
  // linkedom leaves < and & as they are in an attribute, which XML forbids.
  const start = html`<svg aria-label="${fitText(figure.title, Infinity)}"`;
  return { markup: start.markup + svg.outerHTML.slice('<svg'.length), width, height };
}

/** The start of a file that has the drawing on white, between its title and caption. The drawing and `</g></svg>` end it. */
export function standaloneStart({ width, height }: Drawing, { title, key }: Figure, caption: string): string {
  const [head, foot] = [
    wrapText(title, width / 1.1 - 16, 4),
    [caption, ...(key?.(width) ?? [])].flatMap((text) => wrapText(text, width - 16, 24)),
  ];
  const top = NOTE_LINE * head.length + 12;
  const whole = top + height + NOTE_LINE * foot.length + 14;
  const lines = (texts: string[], from: number) =>
    texts.map((text, i) => html`<text x="8" y="${from + NOTE_LINE * (i + 1)}">${text}</text>`);
  return html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${whole}" viewBox="0 0 ${width} ${whole}" font-family="${FONT_FAMILY}" font-size="${FONT_SIZE}" fill="${INK}">
<title>${fitText(title, Infinity)}</title><rect width="100%" height="100%" fill="white"/><g style="font-size-adjust:${FONT_SIZE_ADJUST}"><g font-weight="bold">${lines(head, 4)}</g>${lines(foot, top + height + 4)}</g>
<g transform="translate(0,${top})">`.markup;
}
