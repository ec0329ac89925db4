import { InputError } from '@beliefspace/core';
import { z } from 'zod';

const size = z.int().positive();
const probability = z.number().min(0).lt(1);

const schema = z.object({
  model_type: z.enum(['bert', 'roberta', 'xlm-roberta', 'mpnet']),
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  vocab_size: size,
  type_vocab_size: size.default(2),
  pad_token_id: z.int(),
  layer_norm_eps: z.number().default(1e-12),
  hidden_dropout_prob: probability.default(0.1),
  attention_probs_dropout_prob: probability.default(0.1),
  relative_attention_num_buckets: z.literal(32).default(32),
  hidden_act: z.literal('gelu').default('gelu'),
  position_embedding_type: z.literal('absolute').default('absolute'),
  is_decoder: z.literal(false).default(false),
});

/** The fields of a Hugging Face `config.json` that shape the encoder. */
export type Config = z.infer<typeof schema>;

/** Checks that this is an architecture we can run. `source` names the model in the message. */
export function parseConfig(json: Record<string, unknown>, source: string): Config {
  const result = schema.safeParse({ ...json, pad_token_id: json.pad_token_id ?? (json.model_type === 'bert' ? 0 : 1) });
  if (result.success) return result.data;
  const field = String(result.error.issues[0].path[0]);
  throw new InputError(
    `${source}: unsupported architecture (config.json has ${field}: ${JSON.stringify(json[field])}). ` +
      'Choose a BERT, RoBERTa, XLM-R or MPNet encoder, such as sentence-transformers/all-MiniLM-L6-v2.',
  );
}

/** BERT numbers positions from 0; the others from just past the id of the padding token. */
export function firstPosition(config: Config): number {
  return config.model_type === 'bert' ? 0 : config.pad_token_id + 1;
}
