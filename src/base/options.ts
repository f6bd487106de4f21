import { BagwiseError } from './errors.js';
import { option } from './remedies.js';

/**
 * The values that an option takes. `parse` accepts what a program passes (`Given`), what a flag spells, and its own
 * result, so that one declaration checks the library's options, the command's flags and a model's header.
 */
export interface Kind<Given, Value> {
  /** Completes "--alpha must be …". */
  readonly expects: string;
  /** The value is a list with commas between, and a flag that is repeated adds to it. */
  readonly isList?: boolean;
  /** `parse` may be given an object, and must not turn it into text. */
  readonly takesObjects?: boolean;
  /** `undefined` refuses the value. */
  parse(given: Given | string): Value | undefined;
}

export interface Option<Given = never, Value = unknown> {
  readonly kind: Kind<Given, Value>;
  readonly help: string;
  /** The value's name in `--help`. A switch has none. */
  readonly argument?: string;
  readonly default?: Value;
  readonly short?: string;
  /** The flag may be given many times, and the kind receives the list. */
  readonly repeatable?: boolean;
  /** The switch also has a `--no-` form. */
  readonly negatable?: boolean;
}

export type Declarations = Readonly<Record<string, Option>>;

/** The options object that a program passes. */
export type Given<D> = {
  -readonly [Name in keyof D]?: D[Name] extends { kind: Kind<infer G, unknown> } ? G : never;
};

/** Checked options, with defaults filled in. */
export type Parsed<D> = {
  -readonly [Name in keyof D]: D[Name] extends { kind: Kind<never, infer V> }
    ? V | (D[Name] extends { default: unknown } ? never : undefined)
    : never;
};

/** Few options take an object, and turning one into text would run its code or fail. */
const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

function shown(value: unknown): string {
  if ([value].flat().some(isObject)) return 'an object';
  if (Array.isArray(value) && value.length === 1) return shown(value[0]);
  return typeof value === 'string' || Array.isArray(value) ? JSON.stringify(value) : String(value);
}

/** Checks the declared options among `given` and fills in their defaults. Other keys are left aside. */
export function parseOptions<D extends Declarations>(declarations: D, given: object): Parsed<D> {
  const parsed: Record<string, unknown> = {};
  for (const [name, { kind, default: fallback }] of Object.entries(declarations)) {
    const value: unknown = (given as Record<string, unknown>)[name];
    const holdsObject = !kind.takesObjects && [value].flat().some(isObject);
    parsed[name] = value === undefined ? fallback : holdsObject ? undefined : kind.parse(value as string);
    if (value !== undefined && parsed[name] === undefined) {
      throw new BagwiseError('bad-option', `${option(name)} must be ${kind.expects}, not ${shown(value)}.`);
    }
  }
  return parsed as Parsed<D>;
}

/** The declared options among `given`, unchecked and without defaults: how a command hands its flags on. */
export function pickOptions<D extends Declarations>(declarations: D, given: object): Given<D> {
  const entries = Object.entries(given).filter(
    ([name, value]) => Object.hasOwn(declarations, name) && value !== undefined,
  );
  return Object.fromEntries(entries) as Given<D>;
}

/** Refuses an option that a public function does not have: a misspelt one would otherwise do nothing, in silence. */
export function refuseUnknown(given: object, ...known: readonly object[]): void {
  if (typeof given !== 'object' || given === null) throw new BagwiseError('bad-option', 'options must be an object.');
  const unknown = Object.keys(given).find((name) => !known.some((options) => Object.hasOwn(options, name)));
  if (unknown === undefined) return;
  const names = known.flatMap((options) => Object.keys(options)).join(', ');
  throw new BagwiseError('bad-option', `there is no option ${JSON.stringify(unknown)}. The options are ${names}.`);
}
