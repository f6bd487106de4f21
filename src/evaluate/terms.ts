import { CONTROLS, type Controls } from '../base/controls.js';
import { choice, integer } from '../base/kinds.js';
import { type Declarations, type Given, parseOptions, refuseUnknown } from '../base/options.js';
import { type Examples, toSource } from '../base/source.js';
import { keepLabels } from '../counts/arithmetic.js';
import { type Counts, keepTerms } from '../counts/counts.js';
import { MEASURES, SELECTION_OPTIONS } from '../counts/options.js';
import { eligibleTerms, rankTerms } from '../counts/selection.js';
import { countSource, withOneSpelling } from '../learn/bayes/count.js';
import { checkLabels, checkRows, checkTerms, labelFilter } from '../learn/data/checks.js';
import { LEARNING_OPTIONS } from '../learn/options.js';
import { textSettingsOf, toRecipe } from '../learn/recipe.js';
import { TEXT_OPTIONS } from '../text/options.js';
import { displayTerm } from '../text/terms.js';
import { termAt } from '../text/vocabulary/term-list.js';

export const RANKING_OPTIONS = {
  by: { kind: choice(MEASURES), argument: 'measure', default: 'mi', help: MEASURES.join(', ') },
  top: { kind: integer(1), argument: 'n', default: 20, help: 'how many terms a label' },
  minCount: SELECTION_OPTIONS.minCount,
  dropShared: SELECTION_OPTIONS.dropShared,
  labels: LEARNING_OPTIONS.labels,
  multiLabel: LEARNING_OPTIONS.multiLabel,
  preset: LEARNING_OPTIONS.preset,
} as const satisfies Declarations;

export const TERMS_OPTIONS = { ...RANKING_OPTIONS, ...TEXT_OPTIONS } as const;

export interface TellingTerm {
  readonly term: string;
  /** Bits of mutual information, χ², or occurrences under the label. */
  readonly score: number;
  /** Whether the term is in a smaller share of the label's documents than of the others'. */
  readonly against: boolean;
}

export interface LabelTerms {
  readonly label: string;
  readonly terms: readonly TellingTerm[];
}

function isAgainst({ cells, totals, documents, labelDocuments }: Counts, term: number, label: number): boolean {
  const at = cells.labels.subarray(cells.starts[term], cells.starts[term + 1]).indexOf(label);
  const both = at < 0 ? 0 : cells.documents[cells.starts[term] + at];
  return both * documents < totals.documents[term] * labelDocuments[label];
}

/** Each label's best terms, as one-against-the-rest selection ranks them. It keeps no row in memory. */
export async function tellingTerms(
  examples: Examples,
  options: Given<typeof TERMS_OPTIONS> & Controls,
): Promise<{ labels: LabelTerms[] }> {
  refuseUnknown(options, TERMS_OPTIONS, CONTROLS);
  const { by, top } = parseOptions(TERMS_OPTIONS, options);
  const recipe = toRecipe(options);
  const { onNote, onProgress, signal } = options;
  const setup = { text: await textSettingsOf(recipe), allowsManyLabels: true };
  const source = toSource(examples, options);
  const { counts: found, unlabelled } = await countSource(source, setup, { onNote, onProgress, signal });
  const all = withOneSpelling(found, source.columns, options);
  checkRows(all.documents, unlabelled, options);
  const multiLabel = all.multiLabel || recipe.multiLabel;
  const chosen = keepLabels({ ...all, multiLabel }, labelFilter(all.labels, recipe, options));
  // Frequency needs no second label to compare with.
  if (by !== 'frequency' || chosen.labels.length !== 1) checkLabels(chosen, false, options);
  checkTerms(chosen, { ...recipe, select: undefined }, options);
  const counts = keepTerms(chosen, eligibleTerms(chosen, recipe));
  const labels = rankTerms(counts, by, top).map(({ ids, scores }, label) => {
    const terms = Array.from(ids, (id, at) => ({
      term: displayTerm(termAt(counts.terms, id)),
      score: scores[at],
      against: isAgainst(counts, id, label),
    }));
    return { label: counts.labels[label], terms: terms.filter(({ score }) => by !== 'frequency' || score > 0) };
  });
  return { labels };
}
