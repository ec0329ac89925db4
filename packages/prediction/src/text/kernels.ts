import { createVectors, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, multiplyTransposed } from '@beliefspace/stats';
import { centroid, directions, type Features } from './features.js';
import { characterGrams, termCosines, words } from './terms.js';

/** Each kernel with the share of a trait's variance that it usually explains. All are about 1 for a statement with itself. */
export const KERNELS = {
  /** cos, between the encoder's vectors, centred. */
  topic: 0.1,
  /** exp(3 (cos - 1)), which only close statements share. */
  closeTopic: 0.15,
  /** cos in the encoder's middle layer, which keeps more of tone and wording. */
  middleLayer: 0.15,
  /** The cosine of character TF-IDF, times exp(cos - 1). */
  closeCharacters: 0.15,
  /** The cosine of character TF-IDF. */
  characters: 0.4,
  /** The cosine of word counts, in which small words such as "not" keep their weight. */
  words: 0.05,
  /** The product of the authors' traits. */
  authorTraits: 0.05,
  /** 1 for the same author. */
  author: 0.05,
};
export type KernelName = keyof typeof KERNELS;

/** Where an encoder cannot tell statements apart, their differences are rounding noise. */
const LEAST_DISTANCE = 0.05;

/** Gives a kernel's values between some statements and the anchors, a row per statement. */
type Kernel = (features: Features) => Float32Array;

function vectorCosines(anchors: Features, table: number): Kernel {
  const centre = centroid(directions(anchors.vectors[table]));
  const centred = ({ vectors }: Features): Vectors => directions(directions(vectors[table]), centre, LEAST_DISTANCE);
  const fixed = centred(anchors);
  return (features) => multiplyTransposed(centred(features), fixed).values;
}

/** An unknown author counts as the anchors' average one. */
function authorProducts(anchors: Features): Kernel {
  const known = anchors.authors.filter((author) => author !== undefined);
  const size = (known[0]?.traits.length ?? 2) / 2;
  const average = new Float32Array(size);
  for (const { traits } of known) addScaled(average, traits.subarray(0, size), 1 / known.length);
  const centred = ({ authors }: Features): Vectors => {
    const table = createVectors(authors.length, size);
    for (const [row, author] of authors.entries()) {
      if (author && known.length > 0) vectorAt(table, row).set(average.map((mean, k) => (author.traits[k] - mean) / 2));
    }
    return table;
  };
  const fixed = centred(anchors);
  return (features) => multiplyTransposed(centred(features), fixed).values;
}

function sameAuthor({ authors: fixed }: Features): Kernel {
  return ({ authors }) =>
    new Float32Array(authors.length * fixed.length).map((_, at) => {
      const author = authors[Math.floor(at / fixed.length)];
      return Number(author !== undefined && author.person === fixed[at % fixed.length]?.person);
    });
}

/** The named kernels between any statements and the `anchors`, in the order of the names. */
export function createKernels(anchors: Features, names: readonly KernelName[]): (features: Features) => Float32Array[] {
  const parts = {
    topic: () => vectorCosines(anchors, 0),
    middleLayer: () => vectorCosines(anchors, 1),
    characters: () => byText(termCosines(anchors.texts, characterGrams, true)),
    words: () => byText(termCosines(anchors.texts, words, false)),
    authorTraits: () => authorProducts(anchors),
    author: () => sameAuthor(anchors),
  };
  const byText =
    (cosines: (texts: readonly string[]) => Float32Array): Kernel =>
    ({ texts }) =>
      cosines(texts);
  const built: Partial<Record<keyof typeof parts, Kernel>> = {};
  return (features) => {
    const known: Partial<Record<KernelName, Float32Array>> = {};
    const valuesOf = (name: KernelName): Float32Array => (known[name] ??= compute(name));
    const compute = (name: KernelName): Float32Array => {
      if (name === 'closeTopic') return valuesOf('topic').map((cos) => Math.exp(3 * (cos - 1)));
      if (name === 'closeCharacters') {
        const cosines = valuesOf('topic');
        return valuesOf('characters').map((shared, at) => shared * Math.exp(cosines[at] - 1));
      }
      built[name] ??= parts[name]();
      return built[name](features);
    };
    return names.map(valuesOf);
  };
}
