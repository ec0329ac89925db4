// `npm install git+URL` installs a temporary clone, runs this script there, and keeps only the root package's `files`.
// The workspaces are on no registry, so the command gets them, and what they need, from apps/node_modules. npm does not
// look into that folder, so it does not run onnxruntime-node's install script either, which downloads CUDA files.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';

// In anybody's own checkout, the copies would hide later changes to the workspaces.
if (!basename(process.cwd()).startsWith('git-clone')) process.exit();

execSync('npm run build:js', { stdio: 'inherit', env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' } });

function isNeeded(path: string): boolean {
  const [name, bin, , platform, arch] = path.split(sep).slice(-5);
  if (name === 'onnxruntime-node' && bin === 'bin') return platform === process.platform && arch === process.arch;
  return !/\.([cm]?ts|map)$/.test(path);
}

const lock: { packages: Record<string, { dev?: boolean }> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
for (const [path, { dev }] of Object.entries(lock.packages)) {
  const isTopLevel = path.lastIndexOf('node_modules/') === 0;
  // An optional dependency for another platform is listed but absent.
  if (dev || !isTopLevel || !existsSync(path)) continue;
  cpSync(path, join('apps', path), { recursive: true, dereference: true, filter: isNeeded });
}
