import { all, one } from '../../web/browser/dom.js';

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Without case, accents and separators, so that "top up" finds `Top_Up` and `topup`. */
function searchKey(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\s_./:\p{Pd}\p{Mn}]/gu, '');
}

function refold(box: HTMLElement): void {
  const wanted = one<HTMLInputElement>('input', box).value.split(/\s+/).map(searchKey).filter(Boolean);
  const [button, found] = [one('.unfold', box), one('.found', box)];
  const most = wanted.length > 0 || button.ariaExpanded === 'true' ? Infinity : Number(box.dataset.fold);
  let matches = 0;
  for (const row of all('.item, tbody tr:not(.item *)', box)) {
    const name = searchKey((row.querySelector(':is(h3, th) bdi') ?? one('th', row)).textContent);
    row.classList.toggle('folded', !wanted.every((word) => name.includes(word)) || ++matches > most);
  }
  found.textContent = matches === 0 ? (found.dataset.none ?? '') : '';
  button.hidden = wanted.length > 0;
}

export function enableFolding(box: HTMLElement): void {
  const button = one('.unfold', box);
  const showAll = button.textContent;
  button.addEventListener('click', () => {
    const isOpen = button.ariaExpanded !== 'true';
    button.ariaExpanded = String(isOpen);
    button.textContent = isOpen ? 'Show fewer' : showAll;
    refold(box);
    if (!isOpen) button.scrollIntoView({ block: 'nearest' });
  });
  one('input', box).addEventListener('input', () => refold(box));
  refold(box);
}

export function enableSorting(table: HTMLTableElement): void {
  const headings = all('thead th', table);
  const [body] = table.tBodies;
  for (const [column, heading] of headings.entries()) {
    const order = (a: HTMLElement, b: HTMLElement): number =>
      column === 0 ? compare(a.textContent, b.textContent) : Number(a.dataset.value) - Number(b.dataset.value);
    heading.addEventListener('click', () => {
      const sign = heading.ariaSort === 'ascending' ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
      body.append(...[...body.rows].sort((a, b) => sign * order(a.cells[column], b.cells[column])));
      const box = table.closest<HTMLElement>('[data-fold]');
      if (box) refold(box);
    });
  }
}

/** A phone hides its scroll bars, so a table that is cut off says so. Only then does the keyboard stop on it. */
export function hintAtScrolling(box: HTMLElement): void {
  const scroller = one('.scroller', box);
  const observer = new ResizeObserver(() => {
    const fits = scroller.scrollWidth <= scroller.clientWidth;
    one('.hint', box).hidden = fits;
    scroller.tabIndex = fits ? -1 : 0;
  });
  observer.observe(scroller);
  observer.observe(one('table', scroller));
}
