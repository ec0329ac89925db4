import manifest from '../../package.json' with { type: 'json' };
import { type Block, createRenderer, type ReportFile } from './blocks.js';
import { Html, html, script } from './html.js';
import { STYLE } from './style.js';

/** A conclusion in plain words, and what limits it. */
export interface Finding {
  text: string;
  caveat?: string;
}

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Page {
  title: string;
  source?: string;
  summary: string;
  findings: readonly Finding[];
  sections: Section[];
  methods: { paragraphs: string[]; settings: object; citations: string[] };
}

/** What every report takes. */
export interface ReportOptions {
  /** The page's heading. */
  title?: string;
  /** The name of the data, such as its file's. The page, each figure and each table give it. */
  source?: string;
}

/** The first bytes of every report, by which an earlier one can be told from a user's own page. */
export const REPORT_START = '<!doctype html>\n<!-- A Beliefspace report -->\n';

function methodsSection({ paragraphs, settings, citations }: Page['methods']): Section {
  const all = { ...settings, Beliefspace: manifest.version, Node: process.versions.node };
  const rows = Object.entries(all).map(([Setting, value]) => ({ Setting, Value: String(value) }));
  const references = html`<h3>References</h3><ul>${citations.map((citation) => html`<li>${citation}</li>`)}</ul>`;
  const table = { name: 'settings', title: 'Settings and versions', rows, shown: rows.length };
  return { title: 'Methods', blocks: [...paragraphs, table, references] };
}

/** One page that needs nothing from outside itself, first in the list, and then each figure and table as a file. */
export function renderReport({ title, source, summary, findings, sections, methods }: Page): ReportFile[] {
  const origin = `${source ? `Data: ${source}. ` : ''}${summary}`;
  const { files, render } = createRenderer(origin);
  const parts = [...sections, methodsSection(methods)]
    .map(({ title, blocks }, index) => ({ title, id: `section-${index + 1}`, blocks: blocks.map(render) }))
    .filter(({ blocks }) => blocks.some(Boolean));
  const page = html`${new Html(REPORT_START)}<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>${title}${source && `: ${source}`}</title><style>${new Html(STYLE)}</style></head>
<body><main><h1>${title}</h1><p class="summary">${origin}</p>
<nav>${parts.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
<h2>Findings</h2>
<ul class="findings">${findings.map(({ text, caveat }) => html`<li>${text}${caveat && html` <small>${caveat}</small>`}</li>\n`)}</ul>
${parts.map(({ id, title, blocks }) => html`<section id="${id}"><h2>${title}</h2><div class="blocks">${blocks}</div></section>\n`)}
</main>${script('downloads')}</body></html>\n`;
  return [{ name: 'report.html', content: page.markup }, ...files];
}
