import type { Fields } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { COLUMN_LIMIT, type ColumnRequest, describeColumns, findColumns, keptColumns } from '../detect/columns.js';
import type { DetectedSchema, RecordParts } from '../pipeline/rows.js';
import { joinTexts, labelsIn } from '../pipeline/rows.js';
import { cellOf, membersOf } from './members.js';

/** The keys of a JSON object that hold each part of a row. */
export interface JsonSchema {
  readonly format: 'json';
  readonly text: readonly string[];
  /** A row's labels are under the first of these keys that it has. */
  readonly label: readonly string[];
  readonly id: string;
  readonly labelSeparator: string | undefined;
  /** The keys that the job keeps, under its names for them. */
  readonly kept: readonly (readonly [name: string, key: string])[];
}

type JsonObject = Record<string, unknown>;

const LABEL_KEYS = ['labels', 'label'];

export const UNWRAP = 'save them as a plain array of objects (in pandas, with orient="records")';

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parseObject(json: string): JsonObject {
  let problem = 'this is not a JSON object';
  try {
    const value: unknown = JSON.parse(json);
    if (isObject(value)) return value;
  } catch (error) {
    problem = `this is not valid JSON (${(error as SyntaxError).message})`;
  }
  throw new BagwiseError('bad-row', `${problem}. Write each row as one object.`);
}

export function isJsonObject(json: string): boolean {
  try {
    return json.trimStart().startsWith('{') && isObject(JSON.parse(json));
  } catch {
    return false;
  }
}

/** Finds the columns from the first records. Malformed ones are left for `parseJson` to report. */
export function detectJsonSchema(
  records: readonly string[],
  isAll: boolean,
  request: ColumnRequest,
): DetectedSchema<JsonSchema> {
  const objects = records.filter(isJsonObject).map(membersOf);
  const names = [...new Set(objects.flatMap((members) => [...members.keys()]))];
  checkLimit(names.length, COLUMN_LIMIT);
  const labelSeparator = request.given.labelSeparator ?? request.remembered?.labelSeparator;
  const keys = new Map(keptColumns(names, request).map(([name, column]) => [name, names[column]]));
  // A key that the first rows lack may still come later.
  const kept = (request.keep ?? []).map((name) => [name, keys.get(name) ?? name] as const);
  const usual = { format: 'json', text: ['text'], label: LABEL_KEYS, id: 'id', labelSeparator, kept } as const;
  if (objects.length === 0) return { schema: usual, layout: { names: usual.text } };

  // Rows may mix `label` with `labels`, and a `fields` object is neither a text nor a label.
  const hasBoth = LABEL_KEYS.every((key) => names.includes(key));
  const remembered = hasBoth ? { labelColumn: 'label', ...request.remembered } : request.remembered;
  const cell = (source: string = 'null'): string => (source.startsWith('{') ? '' : cellOf(source));
  const rows = objects.map((members) => names.map((name) => cell(members.get(name))));
  // Rows with nothing but a text may come before labelled ones.
  const labels = request.labels === 'required' && names.length === 1 ? 'optional' : request.labels;
  const columns = findColumns({ names, rows, isAll }, { ...request, remembered, labels });

  const found = names[columns.label ?? -1];
  const isUsual = found === undefined || (request.given.labelColumn === undefined && LABEL_KEYS.includes(found));
  const label = isUsual ? LABEL_KEYS : [found];
  const hasLists = objects.some((members) => label.some((key) => members.get(key)?.startsWith('[')));
  return {
    schema: { ...usual, text: columns.text.map((column) => names[column]), label, id: names[columns.id ?? -1] ?? 'id' },
    layout: { names, listsLabels: hasLists || labelSeparator !== undefined },
    taken: describeColumns(names, columns),
  };
}

/** A member's value, with the digits of a whole number that is too large for a double. */
function valueAt(object: JsonObject, key: string, json: string): unknown {
  const value = Object.hasOwn(object, key) ? object[key] : undefined;
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? membersOf(json).get(key) : value;
}

function textOf(object: JsonObject, keys: readonly string[], json: string): string {
  const first = object[keys[0]];
  if (keys.length === 1 && typeof first === 'string') return first;
  const values = keys.map((key) => valueAt(object, key, json));
  if (keys.length > 0 && values.every((value) => value === undefined)) {
    const has = Object.keys(object).length === 0 ? 'is empty' : `has ${listed(Object.keys(object))}`;
    const problem = `there is no ${keys.map(quoted).join(' or ')} in this row, which ${has}.`;
    throw new BagwiseError('bad-row', `${problem} Add it, or pass ${option('textColumn')}.`);
  }
  const nested = keys.find((_, at) => typeof values[at] === 'object' && values[at] !== null);
  if (nested !== undefined) {
    const remedy = `If it holds all the rows, ${UNWRAP}. Otherwise fix the row, or pass ${option('textColumn')}.`;
    throw new BagwiseError('bad-row', `${quoted(nested)} must be a string. ${remedy}`);
  }
  return joinTexts(values.map((value) => String(value ?? '')));
}

/** The other members, and those of a `fields` object such as `convert` writes. */
function fieldsOf(object: JsonObject, schema: JsonSchema, json: string): Fields | undefined {
  const isOther = (key: string): boolean =>
    !schema.text.includes(key) && !schema.label.includes(key) && key !== schema.id;
  if (!Object.keys(object).some(isOther)) return undefined;
  const members = [...membersOf(json)]
    .filter(([key]) => isOther(key))
    .flatMap((member) => (member[0] === 'fields' && isObject(object.fields) ? [...membersOf(member[1])] : [member]));
  return Object.fromEntries(members.map(([key, source]) => [key, cellOf(source)]));
}

/** The values that the job keeps: members, or else those of a `fields` object such as `convert` writes. */
function keptIn(object: JsonObject, { kept }: JsonSchema, json: string): RecordParts['kept'] {
  const fields = isObject(object.fields) ? object.fields : {};
  const entries = kept.map(([name, key]) => [name, valueAt(object, key, json) ?? valueAt(fields, key, '{}')]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The parts of a row from the source text of a JSON object. */
export function parseJson(json: string, schema: JsonSchema, wantsLabels: boolean, wantsFields: boolean): RecordParts {
  const object = parseObject(json);
  let label: unknown;
  if (wantsLabels) for (const key of schema.label) label ??= valueAt(object, key, json);
  const id = valueAt(object, schema.id, json);
  return {
    id:
      id === undefined || id === null
        ? undefined
        : typeof id === 'object'
          ? membersOf(json).get(schema.id)
          : String(id),
    text: textOf(object, schema.text, json),
    labels: labelsIn(label, schema.labelSeparator),
    fields: wantsFields ? fieldsOf(object, schema, json) : undefined,
    kept: schema.kept.length === 0 ? undefined : keptIn(object, schema, json),
    own: json,
  };
}
