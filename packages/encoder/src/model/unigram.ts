import { Tokenizer, type Unigram } from '@huggingface/tokenizers';
import type { Json } from './files.js';

export interface UnigramDefinition extends Json {
  model: { type: 'Unigram'; unk_id: number; vocab: [piece: string, score: number][] };
}

/**
 * The library's Unigram tokenizer without its trie of all pieces, which for a multilingual model takes a second and
 * 200 MB to build. It starts with the first few pieces, and finds the rest in its map of ids.
 */
export function unigramTokenizer(definition: UnigramDefinition, config: Json): Tokenizer {
  const { vocab, unk_id: unknown } = definition.model;
  const tokenizer = new Tokenizer(
    { ...definition, model: { ...definition.model, vocab: vocab.slice(0, unknown + 1) } },
    config,
  );
  const model = tokenizer.model as Unigram;
  let [longest, lowest] = [0, 0];
  vocab.forEach(([piece, score], id) => {
    model.tokens_to_ids.set(piece, id);
    model.scores[id] = score;
    longest = Math.max(longest, piece.length);
    lowest = Math.min(lowest, score);
  });
  // SentencePiece scores an unknown character 10 below the rarest piece.
  model.unk_score = model.scores[unknown] = lowest - 10;
  model.vocab = Object.assign(
    vocab.map(([piece]) => piece),
    model.vocab,
  );
  model.trie.common_prefix_search = function* (characters, start = 0) {
    let prefix = '';
    for (let end = start; end < characters.length && prefix.length < longest; end++) {
      prefix += characters[end];
      if ((model.tokens_to_ids.get(prefix) ?? Infinity) < vocab.length) yield prefix;
    }
  };
  return tokenizer;
}
