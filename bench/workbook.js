// A sheet with as many rows as Excel allows, beside the same rows as CSV.
import { writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { cached, QUICK, scratch } from './support/cache.js';
import { input, rowsOf } from './support/inputs.js';
import { bagwise, measure } from './support/measure.js';
import { atMost, heading, megabytes, targets, timings } from './support/tables.js';

const ROWS = QUICK ? 2000 : 2 ** 20 - 1;
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Each text ends in its row's number, so that the workbook must store them all. */
function distinctRows() {
  const questions = rowsOf('suite/banking77.train.jsonl');
  return Array.from({ length: ROWS }, (_, at) => {
    const { label, text } = questions[at % questions.length];
    return { label, text: `${text} ${at.toLocaleString('en')}` };
  });
}

function writeWorkbook(path) {
  const positions = new Map();
  const cell = (address, text) => {
    if (!positions.has(text)) positions.set(text, positions.size);
    return `<c r="${address}" t="s"><v>${positions.get(text)}</v></c>`;
  };
  const rows = [{ label: 'label', text: 'text' }, ...distinctRows()].map(
    ({ label, text }, at) => `<row r="${at + 1}">${cell(`A${at + 1}`, label)}${cell(`B${at + 1}`, text)}</row>`,
  );
  const strings = [...positions.keys()].map((text) => `<si><t><![CDATA[${text}]]></t></si>`);
  const relation = (type) => `<Relationship Id="${type}" Type="${RELATION}/${type}" Target="${type}.xml"/>`;
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${RELATION}"><sheets><sheet name="All" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relation('worksheet')}${relation('sharedStrings')}</Relationships>`,
    'xl/worksheet.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.join('')}</sst>`,
  };
  writeFileSync(path, zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

const trainOn = (data) => measure(bagwise('train', data, '--method', 'multinomial', '-o', scratch('sheet.bagwise')));
const results = {
  CSV: trainOn(input('full-sheet', 'csv', distinctRows)),
  Workbook: trainOn(cached('full-sheet.xlsx', writeWorkbook)),
};

heading('A full sheet');
timings(results);
targets(atMost('`train --method multinomial` on a full sheet: peak memory', results.Workbook.peak, 600e6, megabytes));
