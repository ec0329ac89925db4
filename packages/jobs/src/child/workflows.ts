import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JobOptions } from '@beliefspace/core';
import type { Block, BlockRunner, ResamplingPlan } from '@beliefspace/workflows/network';
import type { OptionsOf } from '@beliefspace/workflows/options';
import type { FoldResult, PreparedEvaluation } from '@beliefspace/workflows/space';
import { givenOptions, JOB_KINDS, type JobKind } from '../requests.js';
import { FILES, VOTES } from '../store/jobs.js';
import type { Attempt } from './attempt.js';
import { askForParts, gatherParts, loadPart, partsInTurn, savePart } from './parts.js';

const spaceWorkflows = () => import('@beliefspace/workflows/space');
const networkWorkflows = () => import('@beliefspace/workflows/network');

type Options = { [Kind in JobKind]: { kind: Kind } & OptionsOf<(typeof JOB_KINDS)[Kind]> & JobOptions }[JobKind];

/** The workflow's options: each id is replaced by its path, and a model's name by its source. */
function optionsOf({ job: { request, model }, paths, threads }: Attempt, own: JobOptions & { out?: string }): Options {
  const given = Object.fromEntries(givenOptions(request).map(({ key, value }) => [key, value]));
  return { kind: request.kind, ...given, ...paths, ...(model && { model: model.source }), threads, ...own } as Options;
}

// What the parts of this process's one job share.
let evaluation: Promise<PreparedEvaluation> | undefined;
let plan: Promise<ResamplingPlan> | undefined;

export async function computePart(attempt: Attempt, part: number, signal: AbortSignal): Promise<FoldResult | Block> {
  const options = optionsOf(attempt, { signal });
  if (options.kind !== 'evaluate') {
    plan ??= loadPart(attempt, 'plan');
    return (await networkWorkflows()).resampleBlock(await plan, part);
  }
  const { prepareEvaluation, evaluateFold } = await spaceWorkflows();
  evaluation ??= prepareEvaluation(options.dataset, options);
  // Without progress: the job as a whole reports how many folds are done.
  return evaluateFold({ ...(await evaluation), request: options }, part);
}

async function runEvaluation(attempt: Attempt, options: Extract<Options, { kind: 'evaluate' }>): Promise<object> {
  const { folds = JOB_KINDS.evaluate.folds.default } = options;
  let share: (prepared: PreparedEvaluation) => void = () => {};
  if (attempt.spread) {
    // Other workers prepare while this one does, and folds that land here use its preparation.
    evaluation ??= new Promise((resolve) => {
      share = resolve;
    });
    askForParts(attempt, folds);
  }
  const { evaluate, evaluateFold } = await spaceWorkflows();
  const runFolds = (prepared: PreparedEvaluation): Promise<FoldResult[]> => {
    share(prepared);
    return attempt.spread
      ? gatherParts(attempt, folds, 'Folds', options)
      : partsInTurn(attempt, folds, (fold) => evaluateFold(prepared, fold));
  };
  return evaluate(options.dataset, { ...options, runFolds });
}

function spreadBlocks(attempt: Attempt): BlockRunner {
  return async (plan, job) => {
    await savePart(attempt, 'plan', () => plan);
    return gatherParts(attempt, (await networkWorkflows()).countBlocks(plan), 'Resampling', job);
  };
}

/** `train` resumes from the checkpoint beside its output, so this attempt takes over that of an earlier one. */
async function inheritCheckpoint({ work }: Attempt, out: string): Promise<void> {
  for (const earlier of await readdir(work))
    await rename(join(work, earlier, `${FILES}.checkpoint`), `${out}.checkpoint`).catch(() => {});
}

async function writeTable(out: string, name: string, csv: string | Iterable<string>): Promise<void> {
  await mkdir(out);
  await writeFile(join(out, name), csv);
}

/** Runs the job's workflow with its files going to `out`, and gives what the command line prints with `--json`. */
export async function runWorkflow(attempt: Attempt, out: string, job: JobOptions): Promise<object> {
  const options = optionsOf(attempt, { ...job, out });
  switch (options.kind) {
    case 'train':
      await inheritCheckpoint(attempt, out);
      return (await spaceWorkflows()).train(options.dataset, options);
    case 'groups': {
      const { groups, groupsToCsv } = await import('@beliefspace/workflows/groups');
      const found = await groups((options.space ?? options.dataset) as string, options);
      await writeTable(out, 'groups.csv', groupsToCsv(found));
      return found;
    }
    case 'update': {
      const votes =
        options.dataset ?? JSON.parse(await readFile(join(attempt.root, 'jobs', attempt.job.id, VOTES), 'utf8'));
      return (await spaceWorkflows()).update(options.space, votes, options);
    }
    case 'predict': {
      const { predict, predictionsToCsv } = await spaceWorkflows();
      const predictions = await predict(options.space, options.dataset, options);
      await writeTable(out, 'predictions.csv', predictionsToCsv(predictions));
      return { predictions };
    }
    case 'evaluate':
      return runEvaluation(attempt, options);
    case 'map': {
      const { map } = await import('@beliefspace/workflows/map');
      const {
        page: _page,
        files: _files,
        ...summary
      } = await map((options.space ?? options.dataset) as string, options);
      return summary;
    }
    case 'network': {
      const runBlocks = attempt.spread ? spreadBlocks(attempt) : undefined;
      const { network } = await networkWorkflows();
      return network(options.dataset, { ...options, runBlocks });
    }
    case 'simulate':
      return (await networkWorkflows()).simulate(options.network, options);
  }
}
