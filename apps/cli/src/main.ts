import { defineServe as serve, defineWorker as worker } from '@beliefspace/api';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { ask } from './commands/ask.js';
import { check } from './commands/check.js';
import { embed } from './commands/embed.js';
import { evaluate } from './commands/evaluate.js';
import { groups } from './commands/groups.js';
import { map } from './commands/map.js';
import { network } from './commands/network.js';
import { predict } from './commands/predict.js';
import { simulate } from './commands/simulate.js';
import { support } from './commands/support.js';
import { train } from './commands/train.js';
import { update } from './commands/update.js';
import { printPieces } from './output.js';

const BAD_INPUT = 2;

const program = new Command('beliefspace')
  .description('Belief embeddings from votes, and cognitive networks from panel surveys.')
  .version(manifest.version)
  .configureOutput({ writeOut: (text) => void printPieces([text]) })
  .exitOverride();
const commands = {
  check,
  groups,
  train,
  predict,
  support,
  ask,
  update,
  embed,
  evaluate,
  map,
  network,
  simulate,
  serve,
  worker,
};
for (const [name, define] of Object.entries(commands)) define(program.command(name));

await program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode ||= error.exitCode && BAD_INPUT;
});
