/** One row per held-out vote of a person who has a history. `person` and `statement` are positions in the `Votes`. */
export interface HeldOutPredictions {
  person: Int32Array;
  statement: Int32Array;
  /** The true stance: 1 or -1. */
  stance: Int8Array;
  /** The stance of the nearer belief, which is the paper's prediction. */
  nearest: Int8Array;
  pAgree: Float64Array;
  dMin: Float64Array;
  dMax: Float64Array;
  /** The person's number of training votes. */
  historyLength: Int32Array;
}

/** A figure over the folds in which it is defined. `sd` is null for a single fold. */
export interface FoldSummary {
  mean: number;
  sd: number | null;
}

/** A row of the paper's Table 1. */
interface TripletRow {
  method: string;
  train: FoldSummary | null;
  test: FoldSummary | null;
  /** Spearman's correlation on STS-B, where that file was given. */
  sts: FoldSummary | null;
}

/** A row of the paper's Table 2. A figure is null where the method gives no such output. */
interface StanceRow {
  method: string;
  accuracy: FoldSummary | null;
  macroF1: FoldSummary | null;
  auc: FoldSummary | null;
  logLoss: FoldSummary | null;
}

/** The result of cross-validating a belief space. */
export interface Evaluation {
  formatVersion: 1;
  /** `useful` only where `pAgree` clearly beats every baseline that reads no text; `useless` where it clearly adds little. */
  verdict: 'useful' | 'unclear' | 'useless';
  /** How much lower its log loss is than that of the hardest such baseline, with a 95% interval. */
  textGain: { baseline: string; estimate: number; lower: number; upper: number } | null;
  /** The model, recipe, seed, folds and the like, by name. */
  settings: Record<string, string | number | boolean>;
  counts: { people: number; statements: number; votes: number; predicted: number; noHistory: number };
  triplets: TripletRow[];
  stances: StanceRow[];
  /** Of the fine-tuned `pAgree`, over ten equal-width bins, pooled over folds. */
  calibrationError: number;
}
