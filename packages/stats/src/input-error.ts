/** An option that a message names, by its key in the options of the workflow, and perhaps a value to give it. */
export interface OptionMention {
  option: string;
  value?: string | number;
}

/** A message as words and options, so that a command line can say `--learning-rate` where a page shows a label. */
export type MessageParts = readonly (string | OptionMention)[];

/** Names an option in a message, for each front end to word in its own way. */
export function option(name: string, value?: string | number): OptionMention {
  return value === undefined ? { option: name } : { option: name, value };
}

const asProperty = ({ option, value }: OptionMention): string =>
  value === undefined ? `\`${option}\`` : `\`${option}: ${JSON.stringify(value)}\``;

/** Joins the parts. By default an option reads as it is written in a program: `learningRate`. */
export function wordMessage(parts: MessageParts, wordOption: (mention: OptionMention) => string = asProperty): string {
  return parts.map((part) => (typeof part === 'string' ? part : wordOption(part))).join('');
}

/**
 * A fault in what the user gave. Its message names the file, the row or column, and the remedy.
 * @example new InputError('Training diverged. Lower ', option('learningRate'), '.')
 */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly parts: MessageParts;

  constructor(...parts: MessageParts) {
    super(wordMessage(parts));
    this.parts = parts;
  }
}

/** Unlike `instanceof`, this also knows an error from another thread or another copy of this package. */
export function isInputError(error: unknown): error is InputError {
  return (error as Error | undefined)?.name === 'InputError';
}
