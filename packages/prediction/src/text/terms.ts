const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+|[?!]/gu;
const GRAM_LENGTHS = [3, 4, 5];
const LONGEST_TEXT = 1000;

const plain = (text: string): string => text.slice(0, LONGEST_TEXT).normalize('NFKC').toLowerCase();

export const words = (text: string): string[] => plain(text).match(WORD) ?? [];

/** The runs of three to five characters within each word, counting a space at both its ends. */
export function characterGrams(text: string): string[] {
  const grams: string[] = [];
  for (const word of plain(text).match(/\S+/g) ?? []) {
    const padded = ` ${word} `;
    for (const length of GRAM_LENGTHS) {
      for (let end = length; end <= padded.length; end++) grams.push(padded.slice(end - length, end));
    }
  }
  return grams;
}

/**
 * Indexes the `anchors` by their terms, and gives the cosines of other texts with them, a row per text. A term weighs
 * 1 + ln(its count) and, with `rarity`, 1 + ln((1 + anchors) / (1 + anchors that have it)) times that: TF-IDF.
 */
export function termCosines(
  anchors: readonly string[],
  termsOf: (text: string) => string[],
  rarity: boolean,
): (texts: readonly string[]) => Float32Array {
  const countsOf = (text: string): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const term of termsOf(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
    return counts;
  };
  const counted = anchors.map(countsOf);
  const holders = new Map<string, { rows: number[]; weights: number[] }>();
  for (const [row, counts] of counted.entries()) {
    for (const term of counts.keys()) {
      const list = holders.get(term);
      if (list) list.rows.push(row);
      else holders.set(term, { rows: [row], weights: [] });
    }
  }
  const weigh = (counts: Map<string, number>) => {
    const terms = Array.from(counts, ([term, count]) => {
      const list = holders.get(term);
      const idf = rarity ? 1 + Math.log((1 + anchors.length) / (1 + (list?.rows.length ?? 0))) : 1;
      return { list, weight: (1 + Math.log(count)) * idf };
    });
    const length = Math.sqrt(terms.reduce((total, { weight }) => total + weight * weight, 0));
    for (const term of terms) term.weight /= length;
    return terms;
  };
  for (const counts of counted) for (const { list, weight } of weigh(counts)) list?.weights.push(weight);

  return (texts) => {
    const cosines = new Float32Array(texts.length * anchors.length);
    for (const [row, text] of texts.entries()) {
      const at = row * anchors.length;
      for (const { list, weight } of weigh(countsOf(text))) {
        if (list) for (let i = 0; i < list.rows.length; i++) cosines[at + list.rows[i]] += weight * list.weights[i];
      }
    }
    return cosines;
  };
}
