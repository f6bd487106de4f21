// Starts the labelling app: takes the lock, opens the journal, reads the data, and listens.
import { realpathSync } from 'node:fs';
import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import type { Given } from '../base/options.js';
import { option } from '../base/remedies.js';
import type { ColumnChoices } from '../base/source.js';
import { encoderFor } from '../encoder/lookup.js';
import { findLabelIssues, type SUSPECT_OPTIONS } from '../evaluate/audit/audit.js';
import { datasetOf } from '../learn/data/dataset.js';
import { LEARN_ONLY } from '../learn/data/row-roles.js';
import type { RecipeOptions } from '../learn/options.js';
import { type Recipe, toRecipe } from '../learn/recipe.js';
import type { Pile } from '../node/files/pile.js';
import type { OutputFile } from '../node/store/output-file.js';
import { modeWithin } from '../node/store/output-mode.js';
import { statOrNothing } from '../node/store/output-path.js';
import { withoutTargets } from '../picking/picker.js';
import { listen, type RunningServer } from '../web/listen.js';
import { Advisor } from './advice/advisor.js';
import { createApp } from './routes.js';
import type { Offer } from './session/queue.js';
import { Session } from './session/session.js';
import { Journal } from './store/journal.js';
import { lockOutput } from './store/lock.js';
import { LabelledTable } from './store/table.js';
import { Workspace } from './workspace.js';

export const DEFAULT_PORT = 8090;
const NONE_OF_THESE = 'none-of-these';

export interface AppSettings {
  readonly output: OutputFile;
  readonly inputs: readonly string[];
  readonly port: number | undefined;
  readonly force: boolean;
  /** In the order of their keys. */
  readonly labels: readonly string[];
  /** In a review, how to find the suspects. */
  readonly review: Given<typeof SUSPECT_OPTIONS> | undefined;
  readonly options: RecipeOptions;
  /** How `train` reads the table, and the same with `options` as words of a command line. */
  readonly columns: ColumnChoices;
  readonly trainFlags: readonly string[];
}

export const journalPathOf = (output: string): string => `${output}.journal`;

/** The audit judges the data as it was given, so that a review which is resumed has the same suspects. */
async function suspectsIn(
  pile: Pile,
  recipe: Recipe,
  review: Given<typeof SUSPECT_OPTIONS>,
  controls: Controls,
): Promise<Offer[]> {
  const labelled = [...pile.rows.keys()].filter((row) => pile.rows[row].labels !== undefined);
  const dataset = datasetOf(pile.rows, recipe, { columns: {}, executor: pile.executor }, controls);
  const { issues } = await findLabelIssues(dataset, recipe, review, controls);
  return issues.map(({ row, suggested }) => ({ row: labelled[row], origin: 'reviewed', suggestions: suggested }));
}

async function openWorkspace(pile: Pile, settings: AppSettings, controls: Controls): Promise<Workspace> {
  const { output, review, options, columns } = settings;
  const recipe = toRecipe(options);
  if (review === undefined && pile.rows.every(({ labels }) => labels !== undefined)) {
    const remedy = `Pass ${option('review', true)} to check them, or give ${option('labelColumn')} the name of a new column to label afresh.`;
    throw new BagwiseError('too-little-data', `every row has a label already. ${remedy}`);
  }
  const encoder = recipe.encoder === undefined ? undefined : await encoderFor(recipe.encoder, controls);
  const suspects =
    review &&
    (await suspectsIn(
      pile,
      toRecipe({ ...withoutTargets(options), outside: recipe.outside, encoder }),
      review,
      controls,
    ));
  const journal = await Journal.open(journalPathOf(output.path), modeWithin(output.path, settings.inputs));
  try {
    const session = new Session(pile, journal, {
      seed: recipe.seed,
      isReview: review !== undefined,
      outside: recipe.outside ?? NONE_OF_THESE,
      learnOnlyColumn: recipe.learnOnlyColumn ?? LEARN_ONLY,
      labelSeparator: columns.labelSeparator,
    });
    if (!settings.force) session.checkData();
    await session.introduce(settings.labels);
    session.queue.picks = suspects ?? [];
    const table = new LabelledTable(output, session, controls);
    return new Workspace(
      session,
      table,
      new Advisor(session, { options: { ...options, encoder: undefined }, encoder: encoder?.prepared, columns }),
      settings.trainFlags,
    );
  } catch (error) {
    await journal.close();
    throw error;
  }
}

/** Closing it writes the table a last time. */
export async function startApp(pile: Pile, settings: AppSettings, controls: Controls): Promise<RunningServer> {
  const { path } = settings.output;
  const unlock = lockOutput(statOrNothing(path) === undefined ? path : realpathSync(path));
  let workspace: Workspace | undefined;
  const close = async (): Promise<void> => (workspace?.close() ?? Promise.resolve()).finally(unlock);
  try {
    workspace = await openWorkspace(pile, settings, controls);
    const app = createApp(workspace);
    const listenOn = (port: number): Promise<RunningServer> => listen(app, { host: '127.0.0.1', port }, controls);
    // On the usual port, a page that is still open finds the app again after a restart.
    const server = await (settings.port === undefined
      ? listenOn(DEFAULT_PORT).catch(() => listenOn(0))
      : listenOn(settings.port));
    return { url: server.url, close: () => server.close().finally(close) };
  } catch (error) {
    await close();
    throw error;
  }
}
