// Embedding speed beside sentence-transformers, and agreement with it, for a published model or a saved encoder.
// With $TRANSFORMERS_JS (see transformers-js.ts) and the default model, also beside transformers.js.
// npx tsx bench/training/embed.ts [model] [texts]
import { simulateVoters } from '@beliefspace/data';
import { createEmbedder, loadModel } from '@beliefspace/encoder';
import { createRandom } from '@beliefspace/stats';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { inRepository, runPeer, runProgram, timed } from '../measure.js';

const AWKWARD = [
  "Café owners in Zürich aren't naïve; Straße, İstanbul, ﬁne.",
  'Buses 🚌 are great 👍🏽, and so are families 👨‍👩‍👧 ❤️',
  '计程车应该更便宜，Uber也是。（真的！）',
  'Нужно повысить налоги. 세금을 올리자. ｆｕｌｌ ｗｉｄｔｈ… ½',
  'Two  spaces,\ta tab, a\u00a0hard space and\na new line.',
  'The city needs more parks and fewer cars. '.repeat(80).trim(),
];

const [source = DEFAULT_MODEL, count = '10000'] = process.argv.slice(2);
const random = createRandom(Date.now());
const { statements } = simulateVoters({ statements: 2000, seed: random.integer(1e6) }).votes;
const sentence = (): string => statements[random.integer(statements.length)].text;
const mixed = Array.from({ length: Number(count) }, () =>
  Array.from({ length: 1 + Math.floor(5 * random.uniform() ** 3) }, sentence).join(' '),
);
const texts = [...AWKWARD, ...mixed];
const compared = Math.min(texts.length, 50);

const model = await loadModel(source);
const embedder = await createEmbedder(model);
await embedder.embed(texts.slice(0, 8));
const [seconds, { values }] = await timed(() => embedder.embed(texts));
const peer = await runPeer<{ seconds: number; ids: number[][]; vectors: number[] }>('training/embed.py', {
  model: source,
  texts,
  compared,
});
console.log(source, {
  seconds,
  peerSeconds: peer.seconds,
  ratio: peer.seconds / seconds,
  textsWithOtherIds: texts
    .slice(0, compared)
    .filter((text, i) => String(model.tokenizer.tokenize(text)) !== String(peer.ids[i])),
  largestGap: peer.vectors.reduce((most, value, i) => Math.max(most, Math.abs(value - values[i])), 0),
});

for (const sorted of process.env.TRANSFORMERS_JS && source === DEFAULT_MODEL ? [false, true] : []) {
  const command = [process.execPath, '--import', 'tsx', inRepository('bench/training/transformers-js.ts')];
  const { result } = await runProgram(command, JSON.stringify({ texts, sorted }));
  const peerSeconds: number = JSON.parse(result).seconds;
  console.log('transformers.js', { sorted, peerSeconds, ratio: peerSeconds / seconds });
}
