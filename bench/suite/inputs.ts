import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { voteColumns } from '@beliefspace/core';
import { type SimulatedVoters, simulateVoters, toCsv, type VoterSimulationOptions } from '@beliefspace/data';
import { runCommand, scratchFolder } from '../measure.js';

/** The simulated files of one size. `scale` is 1 for the small input, and 10 for the large one. */
export class Inputs {
  private readonly folder = scratchFolder();

  constructor(
    readonly scale: number,
    readonly seed: number,
    readonly model: string,
  ) {}

  path(name: string = randomUUID()): string {
    return join(this.folder, name);
  }

  write(name: string, content: string): string {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** `count` times the scale, in words. */
  many(count: number, noun: string): string {
    return `${(count * this.scale).toLocaleString('en')} ${noun}`;
  }

  /** By default, those that `space` is trained on. */
  voters(
    size: VoterSimulationOptions = { people: 500 * this.scale, statements: 20 * this.scale, votes: 5000 * this.scale },
  ): SimulatedVoters & { file: string; groupsFile: string } {
    const voters = simulateVoters({ ...size, seed: this.seed });
    const { votes, groups } = voters;
    const { person, statement, stance } = voteColumns(votes);
    const rows = Array.from(stance, (vote, row) => [
      votes.people[person[row]],
      votes.statements[statement[row]].text,
      vote,
    ]);
    const camps = groups.map(({ person, group }) => [person, group]);
    return {
      ...voters,
      file: this.write('votes.csv', toCsv(['person', 'statement', 'vote'], rows)),
      groupsFile: this.write('groups.csv', toCsv(['person', 'Camp'], camps)),
    };
  }

  /** The command that builds `space`. */
  training(): string[] {
    return ['train', this.voters().file, '--model', this.model, '--epochs', '1', '--out', this.path('space')];
  }

  /** The space that timing `train` left, or else a new one. */
  async space(): Promise<string> {
    if (!existsSync(this.path('space'))) await runCommand(...this.training());
    return this.path('space');
  }
}
