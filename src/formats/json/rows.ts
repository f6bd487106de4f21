import type { Fields } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { roleOf } from '../detect/column-names.js';
import { COLUMN_LIMIT, type ColumnRequest, describeColumns, findColumns, keptColumns } from '../detect/columns.js';
import { findLabelForm, type LabelForm, labelsByForm, plainLabels, type RowLabels } from '../labels/forms.js';
import type { DetectedSchema, Needs, RecordParts } from '../pipeline/rows.js';
import { joinTexts } from '../pipeline/rows.js';
import { type Exporter, findExporter, flattened } from './exports.js';
import { cellOf, isObject, type JsonObject, membersOf, parseWithinLimit } from './members.js';

/** The keys of a JSON object that hold each part of a row. */
export interface JsonSchema {
  readonly format: 'json';
  readonly text: readonly string[];
  /** A row's labels are under the first of these keys that it has, or under all of them if the form has several. */
  readonly label: readonly string[];
  readonly id: string;
  readonly labelSeparator: string | undefined;
  /** Absent where one value is a label or a list of them. */
  readonly labelForm?: LabelForm;
  /** The tool whose nested rows must first be made flat. */
  readonly exporter?: Exporter;
  /** The keys that the job keeps, under its names for them. */
  readonly kept: readonly (readonly [name: string, key: string])[];
}

const NO_LABELS: RowLabels = {};
const LABEL_KEYS = ['labels', 'label'];

function parseObject(json: string): JsonObject {
  let problem = 'this is not a JSON object';
  try {
    const value = parseWithinLimit(json);
    if (isObject(value)) return value;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    problem = `this is not valid JSON (${error.message})`;
  }
  throw new BagwiseError('bad-row', `${problem}. Write each row as one object.`);
}

function objectOrNothing(json: string): JsonObject | undefined {
  try {
    return json.trimStart().startsWith('{') ? (parseWithinLimit(json) as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}

export function isJsonObject(json: string): boolean {
  return objectOrNothing(json) !== undefined;
}

/** Whether the user or a model names a key of the rows as they were written, which are then not to be made flat. */
function namesWrittenKey({ given, remembered, rawNames }: ColumnRequest): boolean {
  return rawNames !== undefined || (given.labelColumn ?? remembered?.labelColumn) === 'answer';
}

/** A member as a table's cell. An object is neither a text nor a label, unless its key says so or it is Label Studio's. */
function cellIn(value: unknown): string {
  if (typeof value === 'string') return value;
  const isOpaque = isObject(value) && !Array.isArray(value.choices);
  return value === undefined || value === null || isOpaque ? '' : JSON.stringify(value);
}

/** Finds the columns from the first records. Malformed ones are left for `parseJson` to report. */
export function detectJsonSchema(
  records: readonly string[],
  isAll: boolean,
  request: ColumnRequest,
): DetectedSchema<JsonSchema> {
  const parsed = records.map(objectOrNothing);
  const written = parsed.filter((object) => object !== undefined);
  // `JSON.parse` moves keys that look like numbers to the front, and an output keeps the order of the input.
  const keysOf = (object: JsonObject | undefined, at: number): string[] => {
    const keys = Object.keys(object ?? {});
    return /^\d/.test(keys[0] ?? '') ? [...membersOf(records[at]).keys()] : keys;
  };
  const writtenNames = [...new Set(parsed.flatMap(keysOf))];
  const { exporter, labelKey } = (namesWrittenKey(request) ? undefined : findExporter(written)) ?? {};
  const objects = exporter ? written.map((object) => flatRow(object, exporter).row) : written;
  const names = exporter ? [...new Set(objects.flatMap(Object.keys))] : writtenNames;
  checkLimit(Math.max(names.length, writtenNames.length), COLUMN_LIMIT);
  const labelSeparator = request.given.labelSeparator ?? request.remembered?.labelSeparator;
  const keys = new Map(keptColumns(names, request).map(([name, column]) => [name, names[column]]));
  // A key that the first rows lack may still come later.
  const kept = (request.keep ?? []).map((name) => [name, keys.get(name) ?? name] as const);
  const usual = { format: 'json', text: ['text'], label: LABEL_KEYS, id: 'id', labelSeparator, kept } as const;
  if (objects.length === 0) return { schema: usual, layout: { names: usual.text } };

  // Rows may mix `label` with `labels`. A chat's own label column wins over its reply.
  const hasOwnLabels = exporter === 'chat' && names.some((name) => roleOf(name) === 'label');
  const exportedKey = hasOwnLabels ? undefined : labelKey;
  const labelColumn = exportedKey ?? (LABEL_KEYS.every((key) => names.includes(key)) ? 'label' : undefined);
  const remembered = { labelColumn, ...request.remembered };
  const rows = objects.map((object) => names.map((name) => cellIn(ownValue(object, name))));
  // Rows with nothing but a text may come before labelled ones.
  const labels = request.labels === 'required' && names.length === 1 ? 'optional' : request.labels;
  const columns = findColumns({ names, rows, isAll }, { ...request, remembered, labels });

  const found = columns.labels.map((column) => names[column]);
  const isUsual =
    (request.given.labelColumn ?? exportedKey) === undefined && found.every((key) => LABEL_KEYS.includes(key));
  const label = isUsual || found.length === 0 ? LABEL_KEYS : found;
  const isSeveral = !isUsual && found.length > 1;
  const valuesOf = (object: JsonObject): unknown[] => label.map((key) => ownValue(object, key));
  const values = objects
    .map(valuesOf)
    .map((row) => (isSeveral ? row : [row.find((value) => value !== undefined && value !== null)]));
  const { form, isList } = findLabelForm(
    isSeveral ? found : [],
    values,
    request.labels === 'unused' ? {} : request.given,
  );
  const text = columns.text.map((column) => names[column]);
  return {
    schema: { ...usual, text, label, id: names[columns.id ?? -1] ?? 'id', labelForm: form, exporter },
    layout: {
      names: writtenNames,
      listsLabels: isList || labelSeparator !== undefined,
      labelColumn: found.length === 1 && exporter === undefined ? found[0] : undefined,
    },
    taken: describeColumns(names, columns),
  };
}

/** A rejected row keeps its text and loses its label. */
function flatRow(object: JsonObject, exporter: Exporter): { row: JsonObject; isRejected: boolean } {
  const row = flattened(object, exporter);
  return {
    row: row ?? { ...flattened({ ...object, answer: 'accept' }, exporter), label: undefined },
    isRejected: !row,
  };
}

const ownValue = (object: JsonObject, key: string): unknown => (Object.hasOwn(object, key) ? object[key] : undefined);

/** A member's value, with the digits of a whole number that is too large for a double. */
function valueAt(object: JsonObject, key: string, json: string): unknown {
  const value = ownValue(object, key);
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
    const remedy = `If it holds all the rows, pass ${option('format', 'json')}. Otherwise fix the row, or pass ${option('textColumn')}.`;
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

function labelsOf(object: JsonObject, { label, labelForm, labelSeparator }: JsonSchema, json: string): RowLabels {
  if (labelForm?.kind === 'columns' || labelForm?.kind === 'codes') {
    return labelsByForm(
      label.map((key) => valueAt(object, key, json)),
      labelForm,
      labelSeparator,
    );
  }
  let value: unknown;
  for (const key of label) value ??= Object.hasOwn(object, key) ? valueAt(object, key, json) : value;
  return labelForm === undefined
    ? plainLabels(value, labelSeparator)
    : labelsByForm([value], labelForm, labelSeparator);
}

function partsOf(object: JsonObject, json: string, schema: JsonSchema, needs: Needs): RecordParts {
  const id = valueAt(object, schema.id, json);
  const { labels, unjudged, empty } = needs.labels === 'unused' ? NO_LABELS : labelsOf(object, schema, json);
  return {
    id:
      id === undefined || id === null
        ? undefined
        : typeof id === 'object'
          ? membersOf(json).get(schema.id)
          : String(id),
    text: textOf(object, schema.text, json),
    labels,
    unjudged,
    empty,
    fields: needs.fields ? fieldsOf(object, schema, json) : undefined,
    kept: schema.kept.length === 0 ? undefined : keptIn(object, schema, json),
    own: json,
  };
}

/** The parts of a row from the source text of a JSON object. */
export function parseJson(json: string, schema: JsonSchema, needs: Needs): RecordParts {
  const object = parseObject(json);
  if (schema.exporter === undefined) return partsOf(object, json, schema, needs);
  const { row, isRejected } = flatRow(object, schema.exporter);
  return { ...partsOf(row, JSON.stringify(row), schema, needs), own: json, isRejected };
}
