// Fails if a package depends on one that is not above it in the table of docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';

const layers = Array.from(
  readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `(\w+)` /gm),
  ([, name]) => `@beliefspace/${name}`,
);
const ONNX_FREE = layers.slice(0, layers.indexOf('@beliefspace/encoder'));

for (const folder of ['packages', 'apps'].flatMap((root) => readdirSync(root).map((name) => `${root}/${name}`))) {
  const { name, dependencies = {} } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const allowed = layers.slice(0, Math.max(layers.indexOf(name), 0));
  for (const used of Object.keys(dependencies)) {
    if (
      used.startsWith('@beliefspace/') ? allowed.includes(used) : !(used.startsWith('onnx') && ONNX_FREE.includes(name))
    )
      continue;
    console.error(`${name} may not depend on ${used}: see docs/architecture.md.`);
    process.exitCode = 1;
  }
}
