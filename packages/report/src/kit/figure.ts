import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { INK, type Swatch } from './colours.js';
import type { Table } from './table.js';
import { FONT_FAMILY, FONT_SIZE, FONT_SIZE_ADJUST, fitText, textWidth } from './text-width.js';

/** A table drawn as a picture. Its CSV holds the values that are plotted. */
export interface Figure extends Table {
  /** Whether it takes the page's whole width. It is then drawn a second time, for phones. */
  wide?: boolean;
  legend?: readonly Swatch[];
  /** What to plot at this width. The legend comes on top of `height` and `marginTop`. */
  plot(width: number): Plot.PlotOptions;
}

export const NARROW = 360;
const WIDE = 740;
const LINE = 18;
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

/** The figure as an SVG document. */
export function drawFigure(figure: Figure, width = figure.wide ? WIDE : NARROW): string {
  const legend = placeLegend(figure.legend ?? [], width);
  const svg = plotWithRoom(figure.plot(width), width, legend.length ? legend[legend.length - 1].y + LINE / 2 : 0);
  svg.querySelector('style')?.remove();
  const attributes = {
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
  element(svg, 'desc', {}, fitText(figure.title, Infinity));
  for (const node of svg.querySelectorAll('path, circle, line, rect, text')) {
    for (const { name, value } of [...node.attributes]) {
      if (GEOMETRY.has(name)) node.setAttribute(name, value.replace(/(\.\d\d)\d+/g, '$1'));
    }
  }
  return svg.outerHTML;
}
