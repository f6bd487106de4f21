// The product of two matrices of floats, for attention and for fitting a linear head.
export { allocate } from './memory';

/**
 * C = A·B, or with `adds`, C + A·B. C has `rows` rows and `columns` columns, a multiple of 8. Steps and strides are in bytes. A has a step
 * of its own between columns, so that it can be read transposed. Each sum runs in one fixed order.
 */
export function multiply(
  a: usize,
  aStride: u32,
  aStep: u32,
  b: usize,
  bStride: u32,
  c: usize,
  cStride: u32,
  rows: u32,
  columns: u32,
  depth: u32,
  adds: bool,
): void {
  for (let row: u32 = 0; row < rows; row += 4) {
    // A last tile of fewer than four rows repeats its last row.
    const second = min(1, rows - 1 - row);
    const third = min(2, rows - 1 - row);
    const fourth = min(3, rows - 1 - row);
    for (let column: u32 = 0; column < columns; column += 8) {
      const target = c + row * cStride + (column << 2);
      let left0 = startAt(target, adds);
      let right0 = startAt(target + 16, adds);
      let left1 = startAt(target + second * cStride, adds);
      let right1 = startAt(target + second * cStride + 16, adds);
      let left2 = startAt(target + third * cStride, adds);
      let right2 = startAt(target + third * cStride + 16, adds);
      let left3 = startAt(target + fourth * cStride, adds);
      let right3 = startAt(target + fourth * cStride + 16, adds);
      let from = a + row * aStride;
      const to1 = second * aStride;
      const to2 = third * aStride;
      const to3 = fourth * aStride;
      let at = b + (column << 2);
      const end = at + depth * bStride;
      do {
        const left = v128.load(at);
        const right = v128.load(at, 16);
        let factor = v128.load32_splat(from);
        left0 = addProduct(left0, factor, left);
        right0 = addProduct(right0, factor, right);
        factor = v128.load32_splat(from + to1);
        left1 = addProduct(left1, factor, left);
        right1 = addProduct(right1, factor, right);
        factor = v128.load32_splat(from + to2);
        left2 = addProduct(left2, factor, left);
        right2 = addProduct(right2, factor, right);
        factor = v128.load32_splat(from + to3);
        left3 = addProduct(left3, factor, left);
        right3 = addProduct(right3, factor, right);
        from += aStep;
        at += bStride;
      } while (at < end);
      storePair(target, left0, right0);
      storePair(target + second * cStride, left1, right1);
      storePair(target + third * cStride, left2, right2);
      storePair(target + fourth * cStride, left3, right3);
    }
  }
}

function startAt(at: usize, adds: bool): v128 {
  return adds ? v128.load(at) : f32x4.splat(0);
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function storePair(at: usize, left: v128, right: v128): void {
  v128.store(at, left);
  v128.store(at, right, 16);
}
