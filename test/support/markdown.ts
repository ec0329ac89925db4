import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { marked } from 'marked';
import { ROOT } from '../../scripts/workspaces.js';

/** The files that a commit of the whole working tree would hold. */
export const files: string[] = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
  cwd: ROOT,
  encoding: 'utf8',
})
  .split('\0')
  .filter((file) => file && existsSync(resolve(ROOT, file)));

export const pages = files.filter((file) => /(^docs\/.*|README|CONTRIBUTING)\.md$/.test(file));

/** A page's tokens of the given types, in order and at any depth. */
export function tokensOf(page: string, ...types: string[]) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(resolve(ROOT, page), 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

export const codeBlocks = (page: string): { lang: string; text: string }[] => tokensOf(page, 'code');
