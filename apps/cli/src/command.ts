import type { JobOptions } from '@beliefspace/core';
import { asFlags, type OptionSchema, type OptionsOf } from '@beliefspace/workflows/options';
import type { Command } from 'commander';
import { flagFor } from './flags.js';
import { jsonArray, printPieces } from './output.js';
import { withProgress } from './progress.js';

type Text = string | Iterable<string>;

interface Definition<Schema extends OptionSchema, Result, Arguments extends unknown[]> {
  options: Schema;
  description: string;
  /** In Commander's notation, such as `<file>`, `[file]` or `<text...>`, each with its help. */
  arguments: Record<string, string>;
  /** Imports its workflow only now, so that other commands do not pay for it. */
  run(options: OptionsOf<Schema> & JobOptions, ...values: Arguments): Promise<Result>;
  /** What is printed without `--json`: a text, or pieces that bring their own line ends. */
  text(result: Result, options: OptionsOf<Schema>): Text | Promise<Text>;
  /** What is printed beside the message where the input is refused, if anything. */
  refusal?(error: Error, asJson: boolean): Promise<string | undefined>;
}

const json = (result: object): Text =>
  Symbol.iterator in result ? jsonArray(result as Iterable<unknown>) : JSON.stringify(result);

/** Gives the function that sets a Commander command up to run a workflow and print its result. */
export function defineCommand<Schema extends OptionSchema, Result extends object, Arguments extends unknown[]>(
  definition: Definition<Schema, Result, Arguments>,
): (command: Command) => void {
  const { options: schema, description, run, text } = definition;
  return (command) => {
    const flags = Object.keys(schema).map((key) => [key, flagFor(key, schema)] as const);
    command.description(description).option('--json', 'print one JSON value');
    for (const [name, help] of Object.entries(definition.arguments)) command.argument(name, help);
    for (const [, flag] of flags) command.addOption(flag);
    command.action(async () => {
      const given = command.opts();
      const entries = flags.map(([key, flag]) => [key, given[flag.attributeName()]]);
      const options = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
      const result = await withProgress(
        (parts) => asFlags(parts, schema),
        (job) => run({ ...options, ...job }, ...(command.processedArgs as Arguments)),
      ).catch(async (error) => {
        if (error?.name !== 'InputError') throw error;
        const help = await definition.refusal?.(error, given.json);
        if (help) await printPieces([`${help}\n`]);
        return command.error(`error: ${asFlags(error.parts, schema)}`);
      });
      const output = given.json ? json(result) : await text(result, options);
      await printPieces(typeof output === 'string' ? [`${output}\n`] : output);
    });
  };
}
