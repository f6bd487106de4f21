// Sorts, folds and opens what the page already holds. It builds no markup, and without it every table shows whole.
import { all, one } from '../../web/browser/dom.js';

function refold(box: HTMLElement): void {
  const wanted = one<HTMLInputElement>('input', box).value.trim().toLowerCase();
  const button = one('.unfold', box);
  const most = wanted || button.ariaExpanded === 'true' ? Infinity : Number(box.dataset.fold);
  all('tbody tr', box).forEach((row, at) => {
    row.classList.toggle('folded', at >= most || !one('bdi', row).textContent.toLowerCase().includes(wanted));
  });
  button.hidden = wanted !== '';
}

for (const box of all('[data-fold]')) {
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

const { compare } = new Intl.Collator(undefined, { numeric: true });
for (const table of all<HTMLTableElement>('.sortable')) {
  const headings = all('thead th', table);
  for (const [column, heading] of headings.entries()) {
    heading.addEventListener('click', () => {
      const sign = heading.ariaSort === 'ascending' ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
      const order = (a: HTMLElement, b: HTMLElement): number =>
        column === 0 ? compare(a.textContent, b.textContent) : Number(a.dataset.value) - Number(b.dataset.value);
      const [body] = table.tBodies;
      body.append(...[...body.rows].sort((a, b) => sign * order(a.cells[column], b.cells[column])));
      const box = table.closest<HTMLElement>('[data-fold]');
      if (box) refold(box);
    });
  }
}

for (const button of all('[data-show]')) {
  button.addEventListener('click', () => {
    const dialog = one<HTMLDialogElement>('dialog');
    const chosen = all(`[data-keys~="${button.dataset.show}"]`, one<HTMLTemplateElement>('#samples').content);
    one('h2', dialog).textContent = button.title;
    one('ol', dialog).replaceChildren(...chosen.map((item) => item.cloneNode(true)));
    dialog.showModal();
  });
}
