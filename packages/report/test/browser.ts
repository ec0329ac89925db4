import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

// Node's own loader reads Playwright many times faster than jest's.
const { chromium } = process.getBuiltinModule('module').createRequire(import.meta.url)('playwright-core');

function findChromium(): string {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error('The browser tests need Chromium on the PATH, or its path in $CHROMIUM.');
  return found;
}

export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const folder = mkdtempSync(join(tmpdir(), 'report-'));
  let pages = 0;
  return {
    /** Opens a page from a file of its own. `problems` gathers console messages, errors, dialogs and requests. */
    async open(markup: string) {
      const path = join(folder, `${++pages}.html`);
      writeFileSync(path, markup);
      const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
      // A busy machine should meet jest's limit, which is the longer one.
      page.setDefaultTimeout(0);
      const problems: string[] = [];
      page.on('console', (message) => problems.push(message.text()));
      page.on('pageerror', (error) => problems.push(String(error)));
      page.on('dialog', (dialog) => problems.push(dialog.message()) && dialog.dismiss());
      page.on('request', (request) => request.url() !== pathToFileURL(path).href && problems.push(request.url()));
      await page.goto(pathToFileURL(path).href);
      return { page, problems };
    },
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
