import { defineServe } from '@beliefspace/api';
import type { Command } from 'commander';

export const addServe = (program: Command): void => defineServe(program.command('serve'));
