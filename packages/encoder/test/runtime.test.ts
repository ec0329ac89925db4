import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { folderOf } from './references.js';

/** Embeds a text in a new process, whose environment has nothing but a home. */
function embedAfter(code) {
  const home = mkdtempSync(join(tmpdir(), 'home-'));
  const program = `${code}
    const { loadEmbedder } = await import('./packages/encoder/src/index.ts');
    await loadEmbedder(${JSON.stringify(folderOf('bert'))}).then((model) => model.embed(['a'])).then(
      ({ count }) => console.log(count), (error) => console.log(String(error)));`;
  const output = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', program], {
    cwd: fileURLToPath(new URL('../../..', import.meta.url)),
    env: { HOME: home },
    encoding: 'utf8',
  });
  const written = readdirSync(home);
  rmSync(home, { recursive: true });
  return { output, written };
}

// With telemetry on, the runtime keeps its id for the machine and its queue of events under the home folder.
test('the runtime starts no telemetry', () => {
  expect(embedAfter('')).toEqual({ output: '1\n', written: [] });
});

test('a platform without a binary gets one message that lists the others', () => {
  const { output } = embedAfter(`
    await import('./packages/encoder/src/index.ts');
    Object.defineProperties(process, { platform: { value: 'darwin' }, arch: { value: 'x64' } });`);
  expect(output).toMatch(/^InputError: .*darwin x64.*Linux.*Windows.*Apple silicon.*Intel Mac.*\n$/);
});
