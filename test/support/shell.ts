import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from '../../scripts/workspaces.js';

const MINUTES = 60_000;

/** A user's environment: without the checkout's programs, and without the settings that `npm run` took from it. */
const USER = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
  npm_config_ignore_scripts: undefined,
  npm_config_local_prefix: undefined,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
  // If a command is missing, npx must not look for it on the registry.
  npm_config_yes: 'false',
  // Should onnxruntime-node's install script run, this makes it fail before it downloads anything.
  ONNXRUNTIME_NODE_INSTALL: 'unwanted',
  TURBO_TELEMETRY_DISABLED: '1',
};

const home = realpathSync(mkdtempSync(join(tmpdir(), 'beliefspace-')));
process.once('exit', () => rmSync(home, { recursive: true, force: true }));

/** A new folder outside the checkout, which lasts as long as this process. */
export const scratch = (): string => mkdtempSync(join(home, 'scratch-'));

/** Gives a script's standard output, or throws if any of its commands fails. What it leaves running is stopped. */
export async function bash(script: string, cwd: string, env = {}): Promise<string> {
  const child = spawn('bash', ['-euo', 'pipefail', '-c', script], {
    cwd,
    env: { ...USER, ROOT, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
    timeout: 15 * MINUTES,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.once('exit', () => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group is empty: the script left nothing running.
    }
  });
  const [status, signal] = await once(child, 'close');
  if (status === 0) return output.stdout;
  throw new Error(`${script}\nended with ${status ?? signal}:\n${(output.stdout + output.stderr).slice(-4000)}`);
}
