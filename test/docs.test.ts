// Runs each page's code blocks in order, in a folder that stands in for a built checkout with the reader's files in it.
// A tiny model stands in for every encoder, so this shows that the commands work, and nothing about their accuracy.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import manifest from '../package.json' with { type: 'json' };
import { ROOT } from '../scripts/workspaces.js';
import { writeInputs } from './support/inputs.js';
import { codeBlocks, pages } from './support/markdown.js';
import { bash, scratch } from './support/shell.js';
import { tinyHub, withMockLanguageModel } from './support/stand-ins.js';

/** Blocks that are not run here: a pattern for "page: block", and the reason. */
const NOT_RUN = [
  [/^docs\/benchmarks\/|^bench\//, 'benchmarks take minutes, and need their peers and an idle machine'],
  [/git\+file:/, 'git-install.test.ts runs it'],
  [/--redis/, 'it needs a shared folder and a Redis; apps/cli/test/serve.test.ts runs such workers'],
];

/** For a block that shows a file: its name in the page's commands, or a name and a command that reads it. */
const SHOWN_FILES = {
  'docs/debate-org.md': ['labels.csv', ''],
  'docs/inputs.md': ['shown.csv', 'npx beliefspace check shown.csv'],
  'docs/panels.md': [
    'shown.json',
    `sed '1s/harmless/harmful/; 1s/fair/natural_importance/' panel.csv > shown.csv
    npx beliefspace check shown.csv --study shown.json`,
  ],
};

// `npm ci`, `npm test` and the build led here, so they are not repeated. A mock serves for llama-server. npx takes longer
// to start than most commands take to run, so only the tests of installs use the real one.
const PRELUDE = `npm() { [[ $1 =~ ^(ci|test)$ ]] || command npm "$@"; }
llama-server() { :; }
npx() { "node_modules/.bin/$@"; }
`;
const scripts = { ...manifest.scripts, build: 'true', 'build:js': 'true' };

function createCheckout(): string {
  const folder = join(scratch(), 'checkout');
  mkdirSync(folder);
  writeInputs(folder);
  for (const name of ['node_modules', 'scripts']) symlinkSync(join(ROOT, name), join(folder, name));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts }));
  return folder;
}

async function onFreePort(script: string): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return script.replace('beliefspace serve', `$& --port ${port}`).replaceAll(':8787', `:${port}`);
}

async function runBlock(page: string, { lang, text }, folder: string): Promise<void> {
  let script = text;
  if (lang !== 'sh') {
    assert.ok(lang === 'js' || page in SHOWN_FILES, `Add this ${lang} block to SHOWN_FILES or NOT_RUN.`);
    const [name, command] = lang === 'js' ? ['shown.mjs', 'node shown.mjs'] : SHOWN_FILES[page];
    writeFileSync(join(folder, name), `${text}\n`);
    script = command;
  }
  await bash(PRELUDE + (await onFreePort(withMockLanguageModel(script))), folder, tinyHub);
}

describe('the manual, with a tiny model for every encoder', { concurrency: 2 }, () => {
  // packages.test.ts runs the packages' own READMEs. A block without a language is a formula or sample output.
  for (const page of pages.filter((path) => !/^(packages|apps)\//.test(path))) {
    const blocks = codeBlocks(page).filter(({ lang }) => lang);
    if (blocks.length === 0) continue;
    test(page, { concurrency: 1 }, async (t) => {
      const folder = createCheckout();
      for (const block of blocks) {
        const skip = NOT_RUN.find(([pattern]) => pattern.test(`${page}: ${block.text}`))?.[1];
        await t.test(block.text.split('\n')[0], { skip }, () => runBlock(page, block, folder));
      }
    });
  }
});
