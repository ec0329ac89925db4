import { toCsv } from '@beliefspace/core';
import { drawFigure, type Figure, NARROW } from './figure.js';
import { fixed } from './format.js';
import { Html, html } from './html.js';
import { cellOf, headerOf, type Table, tableMarkup } from './table.js';

/** A file of a report: `report.html`, `figures/NAME.svg` or `tables/NAME.csv`. */
export interface ReportFile {
  name: string;
  content: string;
}

/** A piece of a section. A string is a paragraph. What is absent, or has no rows, is passed over. */
export type Block = Figure | Table | Html | string | false | null | undefined;

/** A larger table would slow the page, and stays in its file alone. */
const LARGEST_EMBEDDED_CSV = 400_000;

/** Turns blocks into markup. It numbers the figures and tables, and gathers their files. */
export function createRenderer(): { files: ReportFile[]; render(block: Block): Html | false } {
  const files: ReportFile[] = [];
  let figures = 0;
  let tables = 0;

  const csvLink = ({ name, rows }: Table): Html => {
    const header = headerOf(rows);
    // Without the byte-order mark, Excel reads UTF-8 as the local code page.
    const content = `\uFEFF${toCsv(
      header,
      rows.map((row) => header.map((heading) => cellOf(row[heading]))),
    )}`;
    files.push({ name: `tables/${name}.csv`, content });
    if (content.length > LARGEST_EMBEDDED_CSV) return html`Data: tables/${name}.csv`;
    const address = `data:text/csv;charset=utf-8;base64,${Buffer.from(content).toString('base64')}`;
    return html`<a download="${name}.csv" href="${address}">CSV</a>`;
  };

  const renderFigure = (figure: Figure): Html => {
    const { name, title, caption, wide } = figure;
    const svg = drawFigure(figure);
    files.push({ name: `figures/${name}.svg`, content: svg });
    const pictures = wide
      ? html`<div class="laptop">${new Html(svg)}</div><div class="phone">${new Html(drawFigure(figure, NARROW))}</div>`
      : new Html(svg);
    return html`<figure id="${name}"${wide && html` class="wide"`}><h3>Figure ${++figures}. ${title}</h3>${pictures}
<figcaption>${caption} <span class="save"><a download="${name}.svg" href="#${name}" data-svg>SVG</a> ${csvLink(figure)}</span></figcaption></figure>\n`;
  };

  const renderTable = (table: Table): Html => {
    const { name, title, caption, rows, shown = 15 } = table;
    const cut = rows.length > shown && `The first ${shown} of ${fixed(rows.length, 0)} rows.`;
    return html`<div id="${name}" class="wide"><h3>Table ${++tables}. ${title}</h3>${tableMarkup(rows.slice(0, shown))}
<p class="caption">${caption} ${cut} <span class="save">${csvLink(table)}</span></p></div>\n`;
  };

  const render = (block: Block): Html | false => {
    if (!block) return false;
    if (typeof block === 'string') return html`<p class="wide">${block}</p>\n`;
    if (block instanceof Html) return html`<div class="wide">${block}</div>\n`;
    if (!block.rows.length) return false;
    return 'plot' in block ? renderFigure(block) : renderTable(block);
  };
  return { files, render };
}
