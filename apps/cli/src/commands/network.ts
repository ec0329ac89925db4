import type { Command } from 'commander';

export function addNetwork(_program: Command): void {}
