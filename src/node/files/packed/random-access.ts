import { closeSync, openSync, readSync } from 'node:fs';
import type { RandomAccess } from '../../../formats/bytes/random-access.js';
import { systemError } from '../../system-error.js';

/** Each slice opens the file anew, so nothing is left to close. Node's `openAsBlob` would fail past 4 GiB. */
export function randomAccessToFile(path: string, byteLength: number): RandomAccess {
  return {
    byteLength,
    async slice(start, end) {
      let descriptor: number | undefined;
      try {
        descriptor = openSync(path, 'r');
        const bytes = new Uint8Array(Math.max(0, Math.min(end, byteLength) - start));
        for (let done = 0; done < bytes.length; ) {
          const length = readSync(descriptor, bytes, done, bytes.length - done, start + done);
          if (length === 0) return bytes.buffer.slice(0, done);
          done += length;
        }
        return bytes.buffer;
      } catch (error) {
        throw systemError(error, path);
      } finally {
        if (descriptor !== undefined) closeSync(descriptor);
      }
    },
  };
}
