import { type Command, Option } from 'commander';
import { deviceOption, integer, jsonOption, number, overwriteOption, seedOption, threadsOption } from './options.js';
import { addVotesOptions } from './votes-options.js';

/** Adds the options that `train` and `evaluate` share. Their parsed values are `TrainingOptions`. */
export function addTrainingOptions(command: Command): Command {
  command
    .argument('<votes>', 'a Polis export folder, a Debate.org debates.json, or a table of person,statement,vote')
    .addOption(overwriteOption())
    .addOption(seedOption())
    .addOption(jsonOption())
    .optionsGroup('Training:')
    .option('--model <id-or-folder>', 'the encoder to start from (default: a MiniLM that reads the statements)')
    .addOption(new Option('--recipe <name>', 'how to train').choices(['factors', 'paper']).default('factors'))
    .option('--template <wording>', 'paper, short, truth, support, or your own as "Yes: {}|No: {}"', 'paper')
    .option('--epochs <n>', 'the most passes over the statements', integer(1))
    .option('--learning-rate <rate>', 'the peak rate of AdamW', number)
    .option('--batch-size <n>', 'distinct beliefs per step', integer(2))
    .addOption(deviceOption())
    .addOption(threadsOption());
  return addVotesOptions(command);
}
