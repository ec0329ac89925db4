import { defineWorker } from '@beliefspace/api';
import type { Command } from 'commander';

export const addWorker = (program: Command): void => defineWorker(program.command('worker'));
