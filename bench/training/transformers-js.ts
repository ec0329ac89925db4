// The time that transformers.js takes to embed some texts in batches of 32, in float32. See embed.ts.
// $TRANSFORMERS_JS is a folder in which @huggingface/transformers is installed. It brings another ONNX Runtime, so this
// runs in a process of its own.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const BATCH = 32;

const { texts, sorted } = (await json(process.stdin)) as { texts: string[]; sorted: boolean };
const { pipeline } = createRequire(join(process.env.TRANSFORMERS_JS ?? '', 'index.js'))('@huggingface/transformers');
const extract = await pipeline('feature-extraction', 'Xenova/all-MiniLM-L6-v2', { dtype: 'fp32' });
const settings = { pooling: 'mean', normalize: true };
await extract(texts.slice(0, 8), settings);
const start = performance.now();
if (sorted) texts.sort((a, b) => b.length - a.length);
for (let at = 0; at < texts.length; at += BATCH) await extract(texts.slice(at, at + BATCH), settings);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000 }));
