// The command and the workers are built with this in place of the package `crc-32`. Node's own checksum needs no warming up.
import { crc32 } from 'node:zlib';

const signedCrc32 = (data: Uint8Array | string, seed: number = 0): number => crc32(data, seed >>> 0) | 0;

export default { buf: signedCrc32, str: signedCrc32 };
