// The page of `compare`: two models on the same rows.
import { html } from 'hono/html';
import { counted, grouped, percent } from '../../base/phrases.js';
import type { ModelComparison } from '../../evaluate/compare/compare.js';
import type { ChangedRow } from '../../evaluate/compare/comparer.js';
import { points, verdictOf } from '../../evaluate/compare/verdict.js';
import { accuracyName } from '../../metrics/wording.js';
import type { Html } from '../../web/page.js';
import { Examples, type ShownExample } from '../examples.js';
import {
  bar,
  chips,
  countCell,
  figureTable,
  isolated,
  type Part,
  panel,
  quote,
  rateCell,
  type Sheet,
  type Tile,
  tiles,
} from '../markup.js';
import { fileName, type Privacy } from '../privacy.js';
import { modelRows } from '../result-rows.js';
import { gauge } from './verdict.js';

export interface ComparisonContent {
  readonly beta: number;
  readonly comparison: ModelComparison;
  readonly examples: readonly ChangedRow[];
  /** Of the old model and of the new. */
  readonly modelPaths: readonly string[];
}

const MOST_LISTED = 10;
const MOST_MOVES = 15;

const LISTS = [
  ['broken', 'Broken', 'The old model was right, and the new one is wrong.'],
  ['fixed', 'Fixed', 'The old model was wrong, and the new one is right.'],
  ['changed', 'Changed', 'The label changed, and the row has no true label or both models are wrong.'],
] as const;

function exampleOf({ id, text, truth, old, new: next, change }: ChangedRow): ShownExample {
  const kindOf = (label: string): string => (truth === undefined ? '' : truth.includes(label) ? 'true' : 'wrong');
  const wanted = truth && change === 'changed' && html` but truly ${chips(truth, kindOf)}`;
  const moved = (truth ?? []).filter((label) => old.includes(label) !== next.includes(label));
  return {
    id,
    text,
    heading: html`was ${chips(old, kindOf)} now ${chips(next, kindOf)}${wanted}`,
    groups: moved.map((label) => [next.includes(label) ? 'fixed' : 'broken', label]),
  };
}

function head({ comparison, modelPaths }: ComparisonContent): Html {
  const { documents, changed, old, new: next, fixed = 0, broken = 0, unseen } = comparison;
  const sentence = verdictOf(comparison);
  const [, verdict, reason] = /^(.*?): (.*)$/.exec(sentence) ?? [];
  const words = verdict
    ? html`<h1>${verdict}</h1><p class="lead">${reason[0].toUpperCase()}${reason.slice(1)}</p>`
    : html`<h1>${grouped(changed)} of ${counted(documents, 'row')} changed</h1><p class="lead">${sentence}</p>`;
  const [oldName, newName] = modelPaths.map((path) => quote(fileName(path)));
  const names = html`The old model is ${oldName}, and the new one ${newName}.`;
  if (old === undefined || next === undefined) return html`${words}<p class="note">${names}</p>`;
  const seen = old.documents - (unseen?.documents ?? 0);
  const figures: Tile[] = [
    [grouped(fixed), 'fixed', 'only the new model is right'],
    [grouped(broken), 'broken', 'only the old model is right'],
    [percent(changed / documents), 'changed', `${counted(changed, 'row')} with another label`],
  ];
  const bars = gauge(
    [`old ${accuracyName(old)}`, old.accuracy, { kind: 'baseline', interval: old.interval }],
    [`new ${accuracyName(old)}`, next.accuracy, { interval: next.interval }],
  );
  return html`${words}${bars}${tiles(figures)}<p class="note">${names} ${seen > 0 && `All figures but the first sentence also count ${counted(seen, 'training row')}, which flatter the model that had them.`}</p>`;
}

function figuresPanel({ comparison, beta }: ComparisonContent): Part {
  const rows = modelRows(comparison, beta);
  const note = 'Changes are in percentage points. An interval that holds 0 means that the change could be chance.';
  return rows && panel('Old against new', note, figureTable('Figures of both models', rows));
}

function labelsPanel({ comparison: { labels = [] }, beta }: ComparisonContent, examples: Examples): Part {
  const changes = labels
    .map((label) => ({ ...label, gain: label.new.f - label.old.f }))
    .sort((a, b) => a.gain - b.gain);
  if (changes.length === 0) return undefined;
  const largest = Math.max(0.01, -changes[0].gain, changes[changes.length - 1].gain);
  const rows = changes.map(({ label, support, old, new: next, gain, ...counts }) => {
    const sides = [bar(Math.max(0, -gain) / largest, { kind: 'wrong' }), bar(Math.max(0, gain) / largest)];
    const openers = (['fixed', 'broken'] as const).map((change) => {
      const count = counts[change];
      const title = `${isolated(label)}: ${counted(count, 'document')} ${change}`;
      return countCell(count, examples.opener([change, label], title, count, grouped(count)));
    });
    const change = {
      value: gain,
      shown: html`<span class="sides">${sides}</span><span class="rate">${points(gain)}</span>`,
    };
    return [quote(label), change, rateCell(old.f), rateCell(next.f), ...openers, countCell(support)];
  });
  const header = ['label', 'change', `old F${beta}`, `new F${beta}`, 'fixed', 'broken', 'documents'];
  const table = figureTable('Change of each label', [header, ...rows], { sorts: true, noun: 'label' });
  return panel(
    'Each label',
    'The largest losses come first. On a label with few documents, one row moves F far. A count is underlined where the page holds examples of it.',
    table,
  );
}

function movesPanel({ comparison: { moves } }: ComparisonContent): Part {
  if (moves.length === 0) return undefined;
  const name = (label: string | null): Html => (label === null ? html`no label` : quote(label));
  const rows = moves
    .slice(0, MOST_MOVES)
    .map(({ from, to, documents }) => [
      html`${name(from)} <span class="note">became</span> ${name(to)}`,
      html`${bar(documents / moves[0].documents)}<span class="rate">${grouped(documents)}</span>`,
    ]);
  const note =
    moves.length > MOST_MOVES
      ? `The ${MOST_MOVES} commonest of ${grouped(moves.length)} moves.`
      : 'The commonest first.';
  return panel('How labels moved', note, figureTable('Moves between labels', [['move', 'documents'], ...rows]));
}

export function comparisonSheet(content: ComparisonContent, privacy: Privacy): Sheet {
  const { examples: rows, comparison } = content;
  const examples = new Examples(rows.map(exampleOf), privacy);
  const { fixed = 0, broken = 0, changed } = comparison;
  const totals = { fixed, broken, changed: changed - fixed - broken };
  const lists = LISTS.map(([change, title, meaning]) => {
    const positions = [...rows.keys()].filter((at) => rows[at].change === change).slice(0, MOST_LISTED);
    const part =
      positions.length < totals[change]
        ? ` These are the first ${positions.length} of ${grouped(totals[change])}.`
        : '';
    return positions.length === 0 ? undefined : panel(title, meaning + part, examples.list(positions));
  });
  const panels = [
    figuresPanel(content),
    labelsPanel(content, examples),
    movesPanel(content),
    ...lists,
    examples.dialog(),
  ];
  return { head: head(content), panels, holdsText: rows.length > 0 };
}
