import { type Command, Option } from 'commander';
import { integer } from './options.js';

/** Gathers values that are joined by commas, or given by repeating the option. */
const list = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')];

/** Adds the options of every file that is read as a table. */
export function addFileOptions(command: Command): Command {
  return command
    .option('--encoding <name>', 'of text files, such as windows-1252 or utf-16le (default: utf-8)')
    .option('--sheet <name>', 'the sheet of an xlsx workbook');
}

/** Adds the options that say how votes are read. Their parsed values are `VotesOptions`. */
export function addVotesOptions(command: Command): Command {
  return addFileOptions(command.optionsGroup('Reading votes:'))
    .option('--person-column <name>', "the column of people's ids")
    .option('--statement-column <name>', "the column of statements' texts")
    .option('--vote-column <name>', 'the column of votes')
    .option('--time-column <name>', 'the column that orders revotes')
    .option('--ignore-columns <names>', 'columns of a matrix that are not statements', list)
    .option('--agree <values>', 'the values that mean agree, such as 4,5', list)
    .option('--disagree <values>', 'the values that mean disagree', list)
    .option('--pass <values>', 'the values that mean neither', list)
    .addOption(
      new Option(
        '--title-filter <kind>',
        'drops titles that state no belief (default: rules for debates.json, else none)',
      ).choices(['rules', 'model', 'none']),
    )
    .optionsGroup('Language model (optional):')
    .option('--llm-url <url>', 'an OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1')
    .option('--llm-model <name>', 'the model at that endpoint')
    .option('--llm-key-env <name>', "the environment variable that holds the endpoint's key")
    .option('--llm-cache <dir>', 'where replies are kept (default: ~/.cache/beliefspace/replies)')
    .option('--llm-concurrency <n>', 'requests at a time (default: 4)', integer(1))
    .optionsGroup('Options:');
}
