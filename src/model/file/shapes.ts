// Checks of a header's JSON. Each returns a fresh value with its keys in a fixed order, so that passing a header
// through its shape also makes it canonical.
import { integer, number, probability, text } from '../../base/kinds.js';
import type { Kind } from '../../base/options.js';
import { check } from './container.js';

export type Shape<T> = (value: unknown) => T;

export function sound(isSound: boolean): asserts isSound {
  check(isSound, 'its header is malformed');
}

export function of<T>(kind: Kind<never, T>): Shape<T> {
  return (value) => {
    const parsed = kind.parse(value as string);
    sound(parsed !== undefined);
    return parsed as T;
  };
}

export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return (value) => (value === undefined ? undefined : shape(value));
}

export function array<T>(item: Shape<T>, length?: number): Shape<T[]> {
  return (value) => {
    sound(Array.isArray(value) && value.length === (length ?? value.length));
    return (value as unknown[]).map((each) => item(each));
  };
}

/** A list of exactly `length` numbers, as the tuple that its place expects. */
export function tuple<Tuple extends readonly number[]>(item: Shape<number>, length: Tuple['length']): Shape<Tuple> {
  return array(item, length) as unknown as Shape<Tuple>;
}

export type Shapes<T> = { [Key in keyof T]-?: Shape<T[Key]> };

export function object<T>(shapes: Shapes<T>): Shape<T> {
  return (value) => {
    const entries = Object.entries<Shape<unknown>>(shapes).map(([key, shape]) => [
      key,
      shape((anyObject(value) as Record<string, unknown>)[key]),
    ]);
    return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined)) as T;
  };
}

export const count: Shape<number> = of(integer(0));
export const fraction: Shape<number> = of(probability);
/** Bounded, so that no sum of them overflows. */
export const real: Shape<number> = of(number('', (value) => Math.abs(value) <= 1e100));
export const string: Shape<string> = of(text);

export function anyObject(value: unknown): object {
  sound(typeof value === 'object' && value !== null);
  return value;
}
