// Some tools write a row as a nest of objects. Each is made flat here, and is then read like any other row.

import { isObject, type JsonObject, pathIn, textIn } from './members.js';

/** In `prodigy-binary` every row proposes the same label, so a rejected row is an example of what that label is not. */
export type Exporter = 'chat' | 'label-studio' | 'prodigy' | 'prodigy-binary';

const objectsIn = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

const TURN_KEYS = ['messages', 'conversations', 'conversation', 'contents', 'prompt'];
const roleIn = (turn: JsonObject): unknown => turn.role ?? turn.from;

/** A turn's content is a string, or a list of parts of which some are text. */
function contentOf({ content, value, parts }: JsonObject): string {
  const said = content ?? value ?? parts;
  return typeof said === 'string'
    ? said
    : objectsIn(said)
        .flatMap(({ text }) => textIn(text) || [])
        .join('\n');
}

function turnsKeyOf(row: JsonObject): string | undefined {
  return TURN_KEYS.find((key) => objectsIn(row[key]).some((turn) => roleIn(turn) !== undefined));
}

/** The user's words are the text, and the assistant's reply to them is the label. A system message is neither. */
function flatChat(row: JsonObject): JsonObject {
  const key = turnsKeyOf(row);
  if (key === undefined) return row;
  const { [key]: all, ...rest } = row;
  const turns = [...objectsIn(all), ...objectsIn(row.completion)];
  const isUser = (turn: JsonObject): boolean => /^(user|human)$/i.test(textIn(roleIn(turn)));
  const isAssistant = (turn: JsonObject): boolean => /^(assistant|gpt|model)$/i.test(textIn(roleIn(turn)));
  const reply = turns.slice(turns.findLastIndex(isUser) + 1).findLast(isAssistant);
  return { ...rest, text: turns.filter(isUser).map(contentOf).join('\n'), assistant: reply && contentOf(reply) };
}

/** The labels of one annotation, by the name of the control that they were chosen in. */
function choicesOf({ result }: JsonObject): JsonObject {
  const entries = objectsIn(result).flatMap(({ from_name: control = 'label', value }) => {
    if (!isObject(value) || 'start' in value) return [];
    const { choices, taxonomy, rating } = value;
    const labels = Array.isArray(taxonomy) ? taxonomy.map(pathIn) : [choices ?? rating ?? []].flat();
    return labels.length === 0 ? [] : [[textIn(control), labels.length === 1 ? labels[0] : labels.map(textIn).sort()]];
  });
  return Object.fromEntries(entries);
}

/** Of several annotations, the one marked as ground truth counts, else the commonest, else the latest. */
function agreedChoices(row: JsonObject): JsonObject {
  const made = objectsIn(row.annotations ?? row.completions).filter((one) => !one.was_cancelled && !one.skipped);
  const truths = made.filter((one) => one.ground_truth);
  const votes = new Map<string, number>();
  let best = '{}';
  for (const vote of (truths.length > 0 ? truths : made).map((one) => JSON.stringify(choicesOf(one)))) {
    if (vote !== '{}') votes.set(vote, (votes.get(vote) ?? 0) + 1);
    if ((votes.get(vote) ?? 0) >= (votes.get(best) ?? 0)) best = vote;
  }
  return JSON.parse(best);
}

/** A row as plain members, or nothing for one that its annotator did not accept. */
export function flattened(row: JsonObject, exporter: Exporter): JsonObject | undefined {
  if (exporter === 'chat') return flatChat(row);
  if (exporter === 'label-studio') return { id: row.id, ...(row.data as object), ...agreedChoices(row) };
  const { answer = 'accept', accept, options: _, ...rest } = row;
  if (answer === 'reject' && exporter === 'prodigy-binary') return { ...rest, label: [] };
  if (answer !== 'accept') return undefined;
  // The task may have brought labels of its own, which the annotator's choice replaces.
  return Array.isArray(accept) ? { ...rest, labels: undefined, label: accept.length === 1 ? accept[0] : accept } : rest;
}

/** The tool that wrote these rows, if they are nested, and the member of a flat row that its labels go to. */
export function findExporter(rows: readonly JsonObject[]): { exporter: Exporter; labelKey?: string } | undefined {
  const mostAre = (test: (row: JsonObject) => boolean): boolean => 2 * rows.filter(test).length > rows.length;
  if (mostAre((row) => !('text' in row) && turnsKeyOf(row) !== undefined))
    return { exporter: 'chat', labelKey: 'assistant' };
  if (mostAre((row) => isObject(row.data) && !('text' in row) && Array.isArray(row.annotations ?? row.completions))) {
    const controls = [...new Set(rows.flatMap((row) => Object.keys(agreedChoices(row))))];
    return { exporter: 'label-studio', labelKey: controls.length === 1 ? controls[0] : undefined };
  }
  const isDecided = (row: JsonObject): boolean =>
    ['accept', 'reject', 'ignore'].includes(row.answer as string) &&
    ('label' in row || 'accept' in row || 'options' in row);
  if (!mostAre(isDecided)) return undefined;
  const isBinary = rows.every(
    (row) => !('accept' in row) && typeof row.label === 'string' && row.label === rows[0].label,
  );
  return { exporter: isBinary ? 'prodigy-binary' : 'prodigy' };
}
