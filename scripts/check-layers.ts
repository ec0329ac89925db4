// Fails if a package depends on one that is not above it in the table of docs/architecture.md.
import { readFileSync } from 'node:fs';
import { workspaces } from './workspaces.js';

const layers = Array.from(
  readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `(\w+)` /gm),
  ([, name]) => `@beliefspace/${name}`,
);

function mayUse(name: string, used: string): boolean {
  if (used.startsWith('onnx')) return name === '@beliefspace/encoder';
  return !used.startsWith('@beliefspace/') || (layers.includes(used) && layers.indexOf(used) < layers.indexOf(name));
}

for (const { name, manifest } of workspaces) {
  for (const used of Object.keys(manifest.dependencies ?? {})) {
    if (mayUse(name, used)) continue;
    console.error(`${name} may not depend on ${used}: see docs/architecture.md.`);
    process.exitCode = 1;
  }
}
