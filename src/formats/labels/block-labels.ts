// Applies the label rules to a block's rows, and keeps what can only be judged once other blocks have been seen.

import { type Controls, warn } from '../../base/controls.js';
import { BagwiseError, locate, type Place } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { listed } from '../../base/phrases.js';
import { type LabelRules, Relabeller, splitRenaming } from '../../base/relabelling/rules.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import type { Block } from '../pipeline/blocks.js';
import type { ParsedRow } from '../pipeline/rows.js';
import { askAboutJoining, checkMissingValues, findJoining } from './joined.js';

/** The labels of one block, as plain data. */
export interface LabelsMet {
  readonly file: string;
  /** The distinct labels, before the rules. */
  readonly labels: readonly string[];
  /** `named` labels come from a folder or a flag, and `listed` ones from lists. Only a `cell` may hide several. */
  readonly origin: 'named' | 'listed' | 'cell';
  readonly rules: LabelRules | undefined;
  /** Whether a row may have any number of labels. */
  readonly isMultiLabel: boolean;
  /** The first empty label cell, if nobody said what such a cell means. */
  readonly blank: Place | undefined;
}

function originOf(block: Block, hasLists: boolean): LabelsMet['origin'] {
  if (block.kind === 'documents' || block.label !== undefined) return 'named';
  const isFastText = 'schema' in block && block.schema.format === 'fasttext' && !block.schema.labelSeparator;
  return hasLists && !isFastText ? 'listed' : 'cell';
}

/** Changes the rows in place. */
export function relabelRows(rows: readonly ParsedRow[], block: Block): LabelsMet {
  const { file, layout, labelRules } = block;
  const { blank: meaning, ...rules } = labelRules ?? {};
  const relabeller = new Relabeller(rules);
  const isList = layout.listsLabels === true && block.label === undefined;
  let isMultiLabel = isList;
  let blank: Place | undefined;
  for (const row of rows as { -readonly [Key in keyof ParsedRow]: ParsedRow[Key] }[]) {
    if (row.labels === undefined) {
      if (row.empty !== undefined && meaning === 'none') row.labels = [];
      else if (row.empty === 'cell' && meaning === undefined) blank ??= { file, line: row.line };
      continue;
    }
    try {
      row.labels = relabeller.labelsOf(row.labels, isList);
      if (row.unjudged !== undefined) row.unjudged = relabeller.unjudgedOf(row.unjudged, row.labels);
    } catch (error) {
      throw locate(error, row);
    }
    isMultiLabel ||= row.labels !== undefined && row.labels.length !== 1;
  }
  const hasLists = isList || (isMultiLabel && rows.some(({ labels }) => labels !== undefined && labels.length > 1));
  return { file, labels: relabeller.seen, origin: originOf(block, hasLists), rules, isMultiLabel, blank };
}

export function askAboutBlank(place?: Place): BagwiseError {
  const remedy = `Pass ${option('blank', 'unlabelled')} if nobody has looked at such rows, or ${option('blank', 'none')} if no label applies to them.`;
  return new BagwiseError(
    'bad-input',
    `a text may have many labels here, and this row's cell is empty. ${remedy}`,
    place,
  );
}

/** Gathers the labels of a pass, and stops it where they could be read in two ways. */
export class LabelCheck {
  readonly #labels = new Map<string, Pick<LabelsMet, 'file' | 'origin'>>();
  #rules: LabelRules = {};
  #isMultiLabel = false;
  #blank: Place | undefined;

  add({ file, labels, origin, rules, isMultiLabel, blank }: LabelsMet): void {
    this.#rules = rules ?? this.#rules;
    // Past the limit of a model the labels are surely misread, which is reported where they are counted.
    for (const label of this.#labels.size > LIMITS.labels.most ? [] : labels) {
      if (!this.#labels.has(label)) this.#labels.set(label, { file, origin });
    }
    this.#isMultiLabel ||= isMultiLabel;
    this.#blank ??= blank;
    if (this.#isMultiLabel && this.#blank !== undefined) throw askAboutBlank(this.#blank);
  }

  /** Everything that was added, for a check on another machine. */
  get total(): LabelsMet[] {
    const groups = new Map<string, LabelsMet & { labels: string[] }>();
    const shared = { rules: this.#rules, isMultiLabel: this.#isMultiLabel, blank: this.#blank };
    for (const [label, source] of this.#labels) {
      const group = groups.get(source.origin + source.file) ?? { ...source, ...shared, labels: [] };
      group.labels.push(label);
      groups.set(source.origin + source.file, group);
    }
    return groups.size > 0 ? [...groups.values()] : [{ file: '', labels: [], origin: 'cell', ...shared }];
  }

  check(): void {
    if (this.#rules.exactLabels) return;
    const relabeller = new Relabeller(this.#rules);
    const sources = new Map(
      [...this.#labels].flatMap(([given, source]) =>
        relabeller.apply([given]).map((label) => [label, source] as const),
      ),
    );
    const from = (...origins: LabelsMet['origin'][]): string[] =>
      [...sources].flatMap(([label, { origin }]) => (origins.includes(origin) ? label : []));
    const placeOf = (label: string): Place => ({ file: sources.get(label)?.file });
    const renamed = (this.#rules.rename ?? []).map((renaming) => splitRenaming(renaming)[1] as string);
    const meant = [...(this.#rules.knownLabels ?? []), ...(this.#rules.labelNames ?? []), ...renamed, ...from('named')];
    checkMissingValues(from('listed', 'cell'), meant, placeOf);
    const joining = findJoining(from('cell'), [...meant, ...from('listed')]);
    if (joining !== undefined) throw askAboutJoining(joining, placeOf(joining.examples[0]));
  }

  /** A label that the user names and the data lacks is likely a slip. Data for a model may lack any. */
  warnOfUnusedRules(controls: Controls): void {
    const { rename = [], excludeLabels = [], labelNames = [], knownLabels } = this.#rules;
    if (knownLabels !== undefined || rename.length + excludeLabels.length === 0) return;
    const pairs = rename.map(splitRenaming) as string[][];
    const all = [...this.#labels.keys(), ...labelNames, ...pairs.map(([, to]) => to)];
    const keys = new Set(all.flatMap((label) => [label, ...label.split(',')]).map(spellingKey));
    for (const [name, labels] of Object.entries({ rename: pairs.map(([from]) => from), excludeLabels })) {
      const unused = labels.filter((label) => !keys.has(spellingKey(label)));
      if (unused.length > 0) warn(controls, `${option(name)} names ${listed(unused)}, which the data lacks.`);
    }
  }
}
