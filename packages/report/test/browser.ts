import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

// Node's own loader reads Playwright many times faster than jest's.
const require = process.getBuiltinModule('module').createRequire(import.meta.url);
const playwright = require('playwright-core');

export const BROWSERS = (process.env.TEST_BROWSERS ?? 'chromium').split(',');

const COMMANDS = { chromium: ['chromium', 'chromium-browser', 'google-chrome'], firefox: ['firefox-esr', 'firefox'] };

function find(name: string): string {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => COMMANDS[name].map((command) => join(folder, command)));
  const found = process.env[name.toUpperCase()] ?? candidates.find(existsSync);
  if (!found) throw new Error(`The browser tests need ${name} on the PATH, or its path in $${name.toUpperCase()}.`);
  return found;
}

/** What axe rates serious or critical, each as its rule and its element. */
export async function seriousFaults(page): Promise<string[]> {
  await page.evaluate(`if (!globalThis.axe) { ${readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8')} }`);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export async function startBrowser(name = 'chromium') {
  // This channel drives an unpatched Firefox over WebDriver BiDi. Playwright 1.65 sends a command that ESR 153 lacks.
  const channel = name === 'firefox' ? 'moz-firefox' : undefined;
  const browser = await playwright[name].launch({ channel, executablePath: find(name) });
  const folder = mkdtempSync(join(tmpdir(), 'report-'));
  let pages = 0;
  return {
    browser,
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
