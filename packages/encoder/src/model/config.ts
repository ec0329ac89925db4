import { z } from 'zod';
import { type Json, unsupported } from './files.js';

const size = z.int().positive();
const probability = z.number().min(0).lt(1);

const trainable = z.object({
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

/** DeBERTa-v3 and mDeBERTa, which are `deberta-v2` with these settings. */
const deberta = trainable.extend({
  model_type: z.literal('deberta-v2'),
  type_vocab_size: z.literal(0).default(0),
  layer_norm_eps: z.number().default(1e-7),
  position_buckets: size,
  max_relative_positions: z.literal(-1).optional(),
  relative_attention: z.literal(true),
  share_att_key: z.literal(true),
  position_biased_input: z.literal(false),
  norm_rel_ebd: z.literal('layer_norm'),
  pos_att_type: z.union([z.literal('p2c|c2p'), z.array(z.enum(['p2c', 'c2p'])).length(2)]),
  pooler_hidden_act: z.literal('gelu').optional(),
  conv_kernel_size: z.literal(0).optional(),
});

export type DebertaConfig = z.infer<typeof deberta>;

/** The fields of a Hugging Face `config.json` that shape the encoder. */
export type Config = z.infer<typeof trainable> | DebertaConfig;

const countsFromZero = (type: unknown): boolean => type === 'bert' || type === 'deberta-v2';

const withPadding = (json: Json): Json => ({
  ...json,
  pad_token_id: json.pad_token_id ?? (countsFromZero(json.model_type) ? 0 : 1),
});

/** The configuration, if the transformer of this package can run it. */
export function runnableConfig(json: Json): Config | undefined {
  return (json.model_type === 'deberta-v2' ? deberta : trainable).safeParse(withPadding(json)).data;
}

/** Checks that this is an architecture that can be fine-tuned. `source` names the model in the message. */
export function trainableConfig(json: Json, source: string): Config {
  const result = trainable.safeParse(withPadding(json));
  if (result.success) return result.data;
  const field = String(result.error.issues[0].path[0]);
  throw unsupported(
    source,
    `config.json has ${field}: ${JSON.stringify(json[field])}`,
    'Choose a BERT, RoBERTa, XLM-R or MPNet encoder, such as sentence-transformers/all-MiniLM-L6-v2.',
  );
}

/** BERT and DeBERTa number positions from 0; the others from just past the id of the padding token. */
export function firstPosition(config: Config): number {
  return countsFromZero(config.model_type) ? 0 : config.pad_token_id + 1;
}

export function mostTokens(config: Config): number {
  return config.max_position_embeddings - firstPosition(config);
}
