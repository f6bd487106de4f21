import { BagwiseError, type Place } from '../base/errors.js';
import { quoted } from '../base/phrases.js';
import { lowerCase, normalise } from './tokens/normalise.js';
import { compilePattern } from './tokens/patterns.js';

export interface Rule {
  readonly name: string;
  /** The field that it tests; without one, the text. */
  readonly field: string | undefined;
  /** The rule as a model stores it: one line. */
  readonly source: string;
  holds(normalised: string): boolean;
}

const FORMS = '/pattern/, "a phrase", capitals, length > N or length < N';

function spaced(text: string): string {
  return lowerCase(text).replace(/\s+/g, ' ');
}

function parseTest(test: string, place: Place): Rule['holds'] {
  const pattern = /^\/(.+)\/([ims]*)$/.exec(test);
  if (pattern !== null) {
    const compiled = compilePattern(pattern[1], pattern[2], place);
    return (text) => compiled.test(text);
  }
  const phrase = /^["“](.+)["”]$/.exec(test);
  if (phrase !== null) {
    const wanted = spaced(normalise(phrase[1]));
    return (text) => spaced(text).includes(wanted);
  }
  const length = /^length *([<>]) *(\d+)$/.exec(test);
  if (length !== null) {
    const bound = Number(length[2]);
    return length[1] === '>' ? (text) => text.length > bound : (text) => text.length < bound;
  }
  if (test === 'capitals') return (text) => text === text.toUpperCase() && text !== text.toLowerCase();
  throw new BagwiseError('bad-option', `${quoted(test)} is no test. Write ${FORMS}.`, place);
}

/** Reads lines of `NAME: TEST` or `NAME in FIELD: TEST`. Blank lines and those that start with `#` are passed over. */
export function parseRules(content: string, file: string = 'rules'): Rule[] {
  const rules = new Map<string, Rule>();
  for (const [index, untrimmed] of content
    .toWellFormed()
    .split(/\r\n?|\n/)
    .entries()) {
    const line = untrimmed.trim();
    if (line === '' || line.startsWith('#')) continue;
    const place = { file, line: index + 1 };
    const colon = line.indexOf(':');
    const head = /^([\p{L}\p{M}\p{N}_.-]+)(?: in (.+))?$/u.exec(
      line.slice(0, Math.max(colon, 0)).replace(/\s+/g, ' ').trim(),
    );
    if (head === null) {
      const remedy = `Write NAME: TEST or NAME in FIELD: TEST, where NAME has no spaces and TEST is ${FORMS}.`;
      throw new BagwiseError('bad-option', `${quoted(line)} is no rule. ${remedy}`, place);
    }
    const [subject, name, field] = head;
    if (rules.has(name))
      throw new BagwiseError('bad-option', `two rules are named ${quoted(name)}. Rename one.`, place);
    const test = line.slice(colon + 1).trim();
    rules.set(name, { name, field, source: `${subject}: ${test}`, holds: parseTest(test, place) });
  }
  if (rules.size === 0)
    throw new BagwiseError('bad-option', 'there is no rule here. Write one a line, as NAME: TEST.', { file });
  return [...rules.values()];
}
