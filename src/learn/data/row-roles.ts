// The columns that say how a row takes part in training: its group, its weight, and whether it is only learned from.
import { type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { number } from '../../base/kinds.js';
import { counted, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { Recipe } from '../recipe.js';

export interface RowRoles {
  /** Rows with the same group share a fold. */
  readonly group?: string;
  /** How much the row counts in learning. Absent means 1. */
  readonly weight?: number;
  /** The row is learned from, and never scored. */
  readonly learnOnly?: boolean;
}

/** `pick` and `label` write this column, so it needs no option. */
export const LEARN_ONLY = 'learnOnly';
const ROLES = ['groupColumn', 'weightColumn', 'learnOnlyColumn'] as const;
const WEIGHT = number('a number above 0', (value) => value > 0);

type RoleOptions = Pick<Recipe, (typeof ROLES)[number]>;

/** The columns that `rolesOf` reads. */
export function roleColumns({ groupColumn, weightColumn, learnOnlyColumn = LEARN_ONLY }: RoleOptions): string[] {
  return [groupColumn, weightColumn, learnOnlyColumn].filter((name) => name !== undefined);
}

function cellOf({ kept }: Row, column: string | undefined): string {
  const value = column === undefined ? undefined : kept?.[column];
  return typeof value === 'string' ? value.trim() : (JSON.stringify(value ?? undefined) ?? '');
}

function badCell(row: Row, column: string, expected: string): BagwiseError {
  const problem = `${quoted(column)} must hold ${expected}, not ${quoted(cellOf(row, column))}.`;
  return new BagwiseError('bad-row', `${problem} Fix the row.`, row);
}

function weightOf(row: Row, column: string): number {
  // Spreadsheets in much of the world write a decimal comma. Before three digits it may also mark thousands.
  const weight = WEIGHT.parse(cellOf(row, column).replace(/^(0|\d+(?!,\d{3}$)),(\d+)$/, '$1.$2'));
  if (weight === undefined) throw badCell(row, column, WEIGHT.expects);
  return weight;
}

export function isLearnOnly(row: Row, column: string = LEARN_ONLY): boolean {
  const cell = cellOf(row, column);
  if (/^(|false|no|0(\.0)?)$/i.test(cell)) return false;
  if (/^(true|yes|1(\.0)?)$/i.test(cell)) return true;
  throw badCell(row, column, 'true or false');
}

export function rolesOf(row: Row, { groupColumn, weightColumn, learnOnlyColumn }: RoleOptions): RowRoles {
  return {
    group: cellOf(row, groupColumn) || undefined,
    weight: weightColumn === undefined ? undefined : weightOf(row, weightColumn),
    learnOnly: isLearnOnly(row, learnOnlyColumn),
  };
}

/** Refuses a column that an option names and no row has. */
export function checkRoleColumns(rows: readonly Row[], options: RoleOptions, controls: Controls): void {
  for (const role of ROLES) {
    const column = options[role];
    const empty = column === undefined ? 0 : rows.filter((row) => cellOf(row, column) === '').length;
    if (column === undefined || empty === 0) continue;
    if (empty === rows.length) {
      const problem = `no row has a value in ${quoted(column)}, which ${option(role)} names.`;
      throw new BagwiseError('bad-input', `${problem} \`bagwise convert\` shows the columns.`);
    }
    if (role === 'groupColumn')
      inform(controls, `${quoted(column)} is empty in ${counted(empty, 'row')}. Each is a group of its own.`);
  }
}
