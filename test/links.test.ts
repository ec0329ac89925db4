import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../scripts/workspaces.js';
import { pages, tokensOf } from './support/markdown.js';

const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function works(page: string, href: string): boolean {
  const [path, anchor] = href.split('#');
  // A package's README is also read in its tarball, where the rest of the repository is absent.
  if (path && /^(packages|apps)\//.test(page)) return false;
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(ROOT, target))) return false;
  return !anchor || tokensOf(target, 'heading').map(anchorOf).includes(anchor);
}

test('every link between pages leads to its file and heading', () => {
  const broken = pages.flatMap((page) =>
    tokensOf(page, 'link', 'image')
      .filter(({ href }) => !/^https?:/.test(href) && !works(page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test('every file of the repository that a page names exists', () => {
  const missing = pages.flatMap((page) =>
    tokensOf(page, 'code', 'codespan')
      .flatMap(({ text }) => text.match(/(?<![\w/])(apps|bench|docs|examples|packages|scripts)\/[\w./-]*/g) ?? [])
      .filter((path) => !existsSync(join(ROOT, path)))
      .map((path) => `${page}: ${path}`),
  );
  assert.deepEqual(missing, []);
});
