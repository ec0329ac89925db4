import { join } from 'node:path';
import { readTable } from '@beliefspace/data';
import { runPeer, sharedData } from '../measure.js';

export const CONVERSATIONS = [
  'brexit-consensus',
  'scoop-hivemind.taxes',
  'scoop-hivemind.biodiversity',
  'vtaiwan.uberx',
  'american-assembly.bowling-green',
];

export const folderOf = (conversation: string): string => sharedData(`polis/${conversation}`);

interface PeerAnswer {
  groups: Record<string, number>;
  representative: Record<string, [id: string, stance: number][]>;
}

export const redDwarf = (conversation: string, request: { count?: number; heldOut?: true; given?: true } = {}) =>
  runPeer<PeerAnswer>('groups/red-dwarf.py', { folder: folderOf(conversation), ...request });

export interface Answer {
  person: number;
  statement: number;
  /** 0 is a pass. */
  stance: number;
}

/** An export's matrix under Polis's own ids, without rejected statements and with no duplicates merged. */
export async function readAnswers(conversation: string): Promise<{ answers: Answer[]; texts: Map<number, string> }> {
  const read = async (name: string): Promise<Record<string, string[]>> => {
    const { columns } = await readTable(join(folderOf(conversation), name));
    return Object.fromEntries(columns.map(({ name, cells }) => [name, cells]));
  };
  const [comments, matrix] = [await read('comments.csv'), await read('participants-votes.csv')];
  const kept = [...comments.moderated.keys()].filter((row) => Number(comments.moderated[row]) >= 0);
  const texts = new Map(kept.map((row) => [Number(comments['comment-id'][row]), comments['comment-body'][row]]));
  const answers = [...texts.keys()].flatMap((statement) =>
    (matrix[statement] ?? []).flatMap((cell, row) =>
      cell ? { person: Number(matrix.participant[row]), statement, stance: Number(cell) } : [],
    ),
  );
  return { answers, texts };
}
