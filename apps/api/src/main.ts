import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { defineServe, defineWorker } from './commands.js';

const BAD_INPUT = 2;

const program = new Command('beliefspace-api')
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && BAD_INPUT));
defineServe(program.command('serve', { isDefault: true }));
defineWorker(program.command('worker'));
await program.parseAsync();
