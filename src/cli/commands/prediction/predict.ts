import { BagwiseError } from '../../../base/errors.js';
import { anyText, choice } from '../../../base/kinds.js';
import { type Declarations, type Parsed, parseOptions, pickOptions } from '../../../base/options.js';
import { printable } from '../../../base/printable.js';
import { formByEnding } from '../../../formats/answers/output-forms.js';
import { answerWriter, type Form } from '../../../formats/answers/writers.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { PREDICT_OPTIONS } from '../../../model/prediction.js';
import { answerer } from '../../../node/files/predict-job.js';
import type { Write } from '../../../node/store/output-file.js';
import { ANSWERS_FILE, labelsFile } from '../../../node/store/output-kinds.js';
import { ANSWER_OPTIONS, answerShapeOf, checkAnswerOptions } from '../../answer-options.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { checkTextOrData } from '../../data-arguments.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { controlsBeside, OUTPUT_OPTION, withOutput } from '../../output.js';
import { printJson } from '../../print/terminal.js';

const OPTIONS = {
  text: { kind: anyText, argument: 'text', help: 'label this one text' },
  ...OUTPUT_OPTION,
  to: {
    kind: choice(['csv', 'tsv', 'jsonl', 'labels']),
    argument: 'form',
    help: "csv, tsv, jsonl or labels (default: by -o's ending, else a table or, into a pipe, jsonl)",
  },
  ...ANSWER_OPTIONS,
  ...JSON_OPTION,
} as const satisfies Declarations;

function formOf({ output, to, json, wide }: Parsed<typeof OPTIONS>): Form {
  if (wide && to === 'labels')
    throw new BagwiseError('bad-option', '--wide adds columns, and --to labels has none. Pass --to csv.');
  if (output !== undefined && output !== '-') {
    const byEnding = formByEnding(output);
    return to ?? byEnding;
  }
  return to ?? (process.stdout.isTTY && !json ? (wide ? 'tsv' : 'terminal') : 'jsonl');
}

export const command: Command = {
  arguments: '<model> [data...]',
  details: 'Each row is written with its own columns, then the answer. Without data or --text, standard input is read.',
  options: { Answers: OPTIONS, Model: MODEL_OPTIONS, Input: READ_OPTIONS },
  examples: [
    'predict tickets.bagwise --text "my card has not arrived"',
    'predict tickets.bagwise new.csv -o labelled.csv',
    'predict quality.bagwise pages.jsonl.gz --label good --min-probability 0.9 > good.jsonl',
  ],
  async run([modelPath, ...paths], flags) {
    const options = parseOptions(OPTIONS, flags);
    checkTextOrData(options.text, paths);
    const form = formOf(options);
    const model = await modelAt(modelPath, flags);
    checkAnswerOptions(model, options);
    const settings = { ...options, ...answerShapeOf(model, options), form };
    const kind = form === 'labels' ? labelsFile(model.labels.map(printable)) : ANSWERS_FILE;
    const shown = async (write: Write): Promise<Write> =>
      form === 'terminal' ? (await import('../../print/answer-table.js')).asTable(model.labels, write) : write;

    if (options.text !== undefined) {
      if (options.json && options.output === undefined && !options.wide) {
        return printJson(model.predict(options.text, pickOptions(PREDICT_OPTIONS, flags)));
      }
      const forText = { ...settings, layout: { names: ['text'] } };
      const line = answerer(model, forText).step([{ id: '1', text: options.text, labels: undefined }]);
      return withOutput(kind, [modelPath], flags, async (sink) => {
        const write = await shown(sink);
        await write(answerWriter(forText).header);
        await write(line);
      });
    }
    const [{ openFiles }, { predictFiles }] = await Promise.all([
      import('../../../node/files/read.js'),
      import('../../../node/files/predict-files.js'),
    ]);
    const data = paths.length === 0 && flags.as === undefined ? '-' : paths;
    const files = openFiles(data, { ...pickOptions(READ_OPTIONS, flags), ...controlsBeside(options.output) });
    const inputs = [modelPath, ...(await files.paths())];
    await withOutput(kind, inputs, flags, async (sink) => predictFiles(model, files, settings, await shown(sink)));
  },
};
