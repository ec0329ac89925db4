import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addCheck } from './commands/check.js';
import { addEmbed } from './commands/embed.js';
import { addEvaluate } from './commands/evaluate.js';
import { addMap } from './commands/map.js';
import { addNetwork } from './commands/network.js';
import { addPredict } from './commands/predict.js';
import { addServe } from './commands/serve.js';
import { addSimulate } from './commands/simulate.js';
import { addSupport } from './commands/support.js';
import { addTrain } from './commands/train.js';
import { addWorker } from './commands/worker.js';

const BAD_INPUT = 2;

const program = new Command('beliefspace')
  .description('Belief embeddings from votes, and cognitive networks from panel surveys.')
  .version(manifest.version)
  .exitOverride();
for (const add of [
  addCheck,
  addTrain,
  addPredict,
  addSupport,
  addEmbed,
  addEvaluate,
  addMap,
  addNetwork,
  addSimulate,
  addServe,
  addWorker,
])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof Error && error.name === 'InputError') {
    console.error(`error: ${error.message}`);
    process.exitCode = BAD_INPUT;
  } else {
    throw error;
  }
}
