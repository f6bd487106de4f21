/**
 * Names each row by its text, and a later copy of a text also by its number among the copies. Answers therefore stay
 * with their texts when the data is sorted or gains rows, which ids that are line numbers would not.
 */
export class RowKeys {
  readonly #rowsWith = new Map<number, number[]>();

  constructor(private readonly fingerprints: Float64Array) {
    for (const [row, fingerprint] of fingerprints.entries()) {
      const copies = this.#rowsWith.get(fingerprint);
      if (copies === undefined) this.#rowsWith.set(fingerprint, [row]);
      else copies.push(row);
    }
  }

  keyOf(row: number): string {
    const fingerprint = this.fingerprints[row];
    const copy = this.#rowsWith.get(fingerprint)?.indexOf(row);
    return fingerprint.toString(36) + (copy ? `-${copy}` : '');
  }

  rowOf(key: string): number | undefined {
    const [fingerprint, copy = 0] = key.split('-');
    return this.#rowsWith.get(Number.parseInt(fingerprint, 36))?.[Number(copy)];
  }
}
