import { explainDamage } from './file-errors.js';
import { streamText } from './text.js';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw explainDamage(error, place, 'JSON');
  }
}

/** Tells from a JSON file's first characters whether it is an array, one object of objects, or a record on each line. */
export async function jsonShape(path: string, encoding?: string): Promise<'array' | 'keyed' | 'lines'> {
  for await (const text of streamText(path, encoding)) {
    if (/^\s*\[/.test(text)) return 'array';
    return /^\s*\{\s*"(?:[^"\\]|\\.)*"\s*:\s*\{/.test(text) ? 'keyed' : 'lines';
  }
  return 'lines';
}
