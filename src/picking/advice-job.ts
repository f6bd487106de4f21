// What the labelling app asks of its second thread.
import type { Row } from '../base/documents.js';
import { inlineExecutor, type Job } from '../base/jobs.js';
import type { ColumnChoices } from '../base/source.js';
import type { PreparedEncoder } from '../encoder/prepared-file.js';
import { datasetOf } from '../learn/data/dataset.js';
import { LEARN_ONLY } from '../learn/data/row-roles.js';
import type { RecipeOptions } from '../learn/options.js';
import { toRecipe } from '../learn/recipe.js';
import { type Trained, Trainer } from '../learn/trainer.js';
import type { Estimate } from '../model/model-data.js';
import { type PickedCandidate, Picker, withoutTargets } from './picker.js';

/** The characters of the pile that each round of picking encodes: a few seconds' work. */
const ENCODED_AT_ONCE = 40_000;

export interface AdviceSetup {
  readonly candidates: readonly Row[];
  readonly options: RecipeOptions;
  readonly encoder: PreparedEncoder | undefined;
  readonly columns: ColumnChoices;
}

/** The labelled rows, in the order of the data. A row's text crosses to the thread only once. */
export interface Labelling {
  readonly newRows: ReadonlyMap<number, Row>;
  readonly labelled: readonly (readonly [row: number, labels: readonly string[], learnOnly: boolean])[];
  readonly multiLabel: boolean;
  readonly outside: string | undefined;
}

export interface Questions {
  pick: { readonly named: readonly string[]; readonly taken: ReadonlySet<number>; readonly count: number };
  estimate: object;
  model: object;
}

export interface Replies {
  pick: PickedCandidate[];
  estimate: Estimate | undefined;
  model: Uint8Array<ArrayBuffer>;
}

type Question = { [Topic in keyof Questions]: Labelling & Questions[Topic] & { topic: Topic } }[keyof Questions];

export const adviceJob: Job<AdviceSetup, Question, Replies[keyof Replies], void> = {
  name: 'advise',
  async start({ candidates, options: given, encoder: prepared, columns }) {
    const encoder = prepared && new (await import('../encoder/encoder.js')).Encoder(prepared).remembering();
    const options = { ...given, encoder };
    const recipe = toRecipe(options);
    const picker = new Picker(
      candidates,
      recipe,
      { encoder, charactersAtOnce: ENCODED_AT_ONCE, executor: inlineExecutor },
      {},
    );
    const known = new Map<number, Row>();
    function rowsOf({ newRows, labelled }: Labelling): Row[] {
      for (const [at, row] of newRows) known.set(at, row);
      return labelled.map(([at, labels, learnOnly]) => {
        const row = known.get(at) as Row;
        return { ...row, labels, kept: { ...row.kept, [recipe.learnOnlyColumn ?? LEARN_ONLY]: learnOnly } };
      });
    }
    function train(rows: readonly Row[], chosen: RecipeOptions): Promise<Trained> {
      const full = toRecipe(chosen);
      return new Trainer(datasetOf(rows, full, { columns, executor: inlineExecutor }, {}), {}).train(full);
    }
    return {
      async step(question) {
        const { multiLabel, outside } = question;
        const labelled = rowsOf(question);
        if (question.topic === 'pick') {
          return picker.pick({ labelled, named: question.named, multiLabel }, question.taken, question.count);
        }
        if (question.topic === 'model')
          return (await train(labelled, { ...options, multiLabel, outside })).model.toBytes();
        return (await train(labelled, { ...withoutTargets(options), calibrate: true, multiLabel, outside })).model
          .estimate;
      },
      finish() {},
    };
  },
};
