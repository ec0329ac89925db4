import { drawFigure, type Figure, NARROW, standaloneStart } from './figure.js';
import { fixed } from './format.js';
import { Html, html } from './html.js';
import { type Table, tableCsv, tableMarkup } from './table.js';

/** A file of a report: `report.html`, `figures/NAME.svg` or `tables/NAME.csv`. */
export interface ReportFile {
  name: string;
  content: string;
}

/** A piece of a section. A string is a paragraph. What is absent, or has no rows, is passed over. */
export type Block = Figure | Table | Html | string | false | null | undefined;

/** A larger table would slow the page, and stays in its file alone. */
const LARGEST_EMBEDDED_CSV = 400_000;

/** Turns blocks into markup. It numbers the figures and tables, and gathers their files, which name `origin`. */
export function createRenderer(origin: string): { files: ReportFile[]; render(block: Block): Html | false } {
  const files: ReportFile[] = [];
  let figures = 0;
  let tables = 0;

  const noteOf = ({ caption }: Table): string => [caption?.trim(), origin].filter(Boolean).join(' ');
  const csvLink = (table: Table): Html => {
    const { name, title, rows } = table;
    const content = tableCsv(rows, `${title}. ${noteOf(table)}`);
    files.push({ name: `tables/${name}.csv`, content });
    if (content.length > LARGEST_EMBEDDED_CSV) return html`Data: tables/${name}.csv`;
    const address = `data:text/csv;charset=utf-8;base64,${Buffer.from(content).toString('base64')}`;
    return html`<a download="${name}.csv" href="${address}" aria-label="CSV of ${title}">CSV</a>`;
  };

  const renderFigure = (figure: Figure): Html => {
    const { name, title, caption, wide } = figure;
    const svg = drawFigure(figure);
    const start = standaloneStart(svg, figure, noteOf(figure));
    files.push({ name: `figures/${name}.svg`, content: `${start}${svg.markup}</g></svg>` });
    const pictures = wide
      ? html`<div class="laptop">${new Html(svg.markup)}</div><div class="phone">${new Html(drawFigure(figure, NARROW).markup)}</div>`
      : new Html(svg.markup);
    return html`<figure id="${name}"${wide && html` class="wide"`}><h3>Figure ${++figures}. ${title}</h3>${pictures}
<figcaption>${caption} <span class="save"><a download="${name}.svg" href="#${name}" data-svg="${start}" aria-label="SVG of ${title}">SVG</a> ${csvLink(figure)}</span></figcaption></figure>\n`;
  };

  const renderTable = (table: Table): Html => {
    const { name, title, caption, rows, shown = 15 } = table;
    const cut = shown > 0 && rows.length > shown && `The first ${shown} of ${fixed(rows.length, 0)} rows.`;
    return html`<div id="${name}" class="wide"><h3>Table ${++tables}. ${title}</h3>${shown > 0 && tableMarkup({ ...table, rows: rows.slice(0, shown) })}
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
