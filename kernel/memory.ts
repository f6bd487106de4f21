// A bump allocator. Nothing is freed: buffers double, so the waste is bounded, and an instance dies with its owner.

/** Vector loads and stores may run this far past the end of a buffer. */
const SLACK: u64 = 128;
const PAGE: u64 = 65536;

let top: u64 = <u64>__heap_base;

/** Returns zeroed memory that starts on a cache line. Traps when there is none left. */
export function allocate(bytes: u64): usize {
  const start = (top + 63) & ~63;
  top = start + bytes + SLACK;
  const missingPages = <i32>((top + PAGE - 1) / PAGE) - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) unreachable();
  return <usize>start;
}

export function enlarge(old: usize, usedBytes: u32, bytes: u64): usize {
  const fresh = allocate(bytes);
  memory.copy(fresh, old, usedBytes);
  return fresh;
}

export function u32At(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

export function f32At(array: usize, index: u32): f32 {
  return load<f32>(array + (index << 2));
}

export function setU32(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** A mark for `releaseFrom`. */
export function allocated(): u64 {
  return top;
}

/** Forgets the allocations since a mark. The memory that is handed out from now on is no longer zeroed. */
export function releaseFrom(mark: u64): void {
  top = mark;
}

/** For a kernel that releases memory. */
export function allocateZeros(bytes: u64): usize {
  const start = allocate(bytes);
  memory.fill(start, 0, <usize>bytes);
  return start;
}
