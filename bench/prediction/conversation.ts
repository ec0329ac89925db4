import { beliefTexts, selectBeliefs, selectVectors, type Votes, voteColumns } from '@beliefspace/core';
import { embedTexts, type InferenceModel, loadEmbedder, loadInferenceModel } from '@beliefspace/encoder';
import {
  type Classify,
  checkDirection,
  type Drafts,
  fitPredictor,
  type PlacedStatement,
  type Predictor,
} from '@beliefspace/prediction';
import { prepareEvaluation } from '@beliefspace/workflows/space';

const inferenceModels = new Map<string, Promise<InferenceModel>>();

/** Votes with the default models. The default's predictions do not depend on the fine-tuning, which is left out. */
export async function openConversation(path: string) {
  const threads = Number(process.env.THREADS) || undefined;
  const { votes, groups, base, untuned, options, textModels } = await prepareEvaluation(path, { threads });
  const frozen = options.frozen ?? [];
  const source = textModels.inference as string;
  const classify: Classify = async (pairs) => {
    if (!inferenceModels.has(source))
      inferenceModels.set(source, loadInferenceModel(source, { quantized: true, threads }));
    return (await (inferenceModels.get(source) as Promise<InferenceModel>)).classify(pairs);
  };
  const place = (predictor: Predictor, drafts: Drafts): Promise<PlacedStatement[]> =>
    checkDirection(
      predictor,
      predictor.placeStatements(drafts),
      drafts.statements.map(({ text }) => text),
      classify,
    );
  /** Some of the conversation's statements as drafts, with or without their authors. */
  const draftsOf = (rows: number[], authors = false): Drafts => ({
    statements: rows.map((row) => (authors ? votes.statements[row] : { text: votes.statements[row].text })),
    beliefs: selectBeliefs(untuned, rows),
    frozen: frozen.map((table) => selectVectors(table, rows)),
  });
  const read = async (texts: string[]): Promise<Drafts> => {
    const embedder = await loadEmbedder(textModels.frozen as string, { quantized: true, threads });
    const { final, middle } = await embedder.embedLayers(texts).finally(embedder.dispose);
    const beliefs = await embedTexts({ ...base, normalize: false }, beliefTexts(texts), { threads });
    return { statements: texts.map((text) => ({ text })), beliefs, frozen: middle ? [final, middle] : [final] };
  };
  const fit = (train: Votes): Predictor => fitPredictor(train, untuned, { frozen, place: true });
  return { votes, groups, fit, draftsOf, read, place, classify };
}

/** The rows of the votes on each statement that has any. */
export function rowsByStatement(votes: Votes): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (const [row, index] of voteColumns(votes).statement.entries())
    rows.get(index)?.push(row) ?? rows.set(index, [row]);
  return rows;
}
