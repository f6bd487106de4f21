// A message is written once and read by two kinds of user: a program passes `labelColumn`, and the command takes
// `--label-column`. So a message is a template that holds each option as data, and whoever shows it words the options.

/** An option that a message names, with the value that it advises, if any. */
export interface Remedy {
  readonly option: string;
  readonly value?: string | number | boolean;
}

type Wording = (remedy: Remedy) => string;

/** Unicode sets these noncharacters aside for a program's own use. Being text, they survive joining and threads. */
const MENTION = /\ufdd0(\w+)(?:\ufdd1([snb])([^\ufdd0\ufdd2]*))?\ufdd2/g;

/** Names an option in a message: `Pass ${option('format', 'csv')}.` A value of `false` is a switch's `--no-` form. */
export function option(name: string, value?: Remedy['value']): string {
  return value === undefined ? `\ufdd0${name}\ufdd2` : `\ufdd0${name}\ufdd1${(typeof value)[0]}${value}\ufdd2`;
}

function remedyOf(name: string, type: string | undefined, value: string): Remedy {
  if (type === undefined) return { option: name };
  return { option: name, value: type === 's' ? value : type === 'n' ? Number(value) : value === 'true' };
}

export function remediesIn(template: string): Remedy[] {
  return Array.from(template.matchAll(MENTION), ([, name, type, value]) => remedyOf(name, type, value));
}

export function worded(template: string, wording: Wording): string {
  return template.replace(MENTION, (_, name, type, value) => wording(remedyOf(name, type, value)));
}

/** As a program writes it, in backquotes, since many options are ordinary words: `format: "csv"`. */
export function asProperty({ option: name, value }: Remedy): string {
  return value === undefined ? `\`${name}\`` : `\`${name}: ${JSON.stringify(value)}\``;
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** A word that a shell passes on unchanged. */
export function shellWord(value: string): string {
  if (/^[\p{L}\p{N}_.,:=@%+/-]+$/u.test(value)) return value;
  return value === "'" ? `"'"` : `'${value.replaceAll("'", `'\\''`)}'`;
}

/** As a shell takes it: `--format csv`. */
export function asFlag({ option: name, value }: Remedy): string {
  if (value === false) return flagOf(name).replace('--', '--no-');
  return value === undefined || value === true ? flagOf(name) : `${flagOf(name)} ${shellWord(String(value))}`;
}
