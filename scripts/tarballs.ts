// Packs a built package and the Beliefspace packages that it needs, so that npm can install it without a registry entry.
import { execSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { ROOT, withDependencies, workspaces } from './workspaces.js';

const [name, destination] = process.argv.slice(2);
const wanted = workspaces.find(({ folder }) => basename(folder) === name);
if (!wanted || !destination) {
  const names = workspaces.map(({ folder }) => basename(folder));
  console.error(`Usage: npm run tarballs -- PACKAGE FOLDER\nPACKAGE is one of: ${names.join(', ')}`);
  process.exit(2);
}

mkdirSync(destination, { recursive: true });
const selection = withDependencies(wanted).map(({ name }) => `--workspace=${name}`);
execSync(`npm pack --loglevel=warn ${selection.join(' ')}`, {
  cwd: ROOT,
  // Windows runs npm only through a shell, which must not see the user's path.
  env: { ...process.env, npm_config_pack_destination: resolve(destination) },
  stdio: 'inherit',
});
