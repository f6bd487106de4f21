import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

/** The bytes of a zip archive, from `{ path: content }`. */
export function zip(files, options = {}) {
  const members = Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return zipSync(Object.fromEntries(members), { mtime: new Date(2020, 0, 1), ...options });
}

/** The bytes of a .docx file, from the XML inside its <w:body>. */
export function wordDocument(body) {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  return zip({ 'word/document.xml': `<w:document ${namespace}><w:body>${body}</w:body></w:document>` });
}

/** The bytes of a PDF file with a page for each content stream, such as `(Hello) Tj`. */
export function pdf(pages, { compress = true } = {}) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    ...pages.flatMap((page, at) => {
      const plain = Buffer.from(`BT /F 12 Tf 14 TL 50 700 Td ${page} ET`, 'latin1');
      const stream = (compress ? deflateSync(plain) : plain).toString('latin1');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${stream.length} ${compress ? '/Filter /FlateDecode' : ''} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + trailer, 'latin1');
}

/** A Zstandard frame of blocks: a string or bytes are stored as they are, and `[character, count]` as a run (RFC 8878). */
export function zstd(blocks, windowLog = 17) {
  const encoded = blocks.map((block, at) => {
    const [isRun, last] = [Array.isArray(block), Number(at === blocks.length - 1)];
    const body = Buffer.from(isRun ? block[0] : block);
    const header = Buffer.alloc(3);
    header.writeUIntLE(((isRun ? block[1] : body.length) << 3) | (Number(isRun) << 1) | last, 0, 3);
    return Buffer.concat([header, body]);
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3]), ...encoded]);
}

/** A header and four rows of `id,text,label`, as the zstd command packs them: with Huffman codes and a checksum. */
export const ZSTD_CSV = Buffer.from(
  'KLUv/QRoFQIAsoMMEbDrYOS72MF6KEklb43xxBkBmNTkGEKEgElNAl+t1rmeec19dVvPuywBoiWK8m6f5QQFACAIEA4EBgQRJVRQQ5yBVQ==',
  'base64',
);
