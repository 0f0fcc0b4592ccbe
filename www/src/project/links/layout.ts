/**
 * Places a directed graph in columns, with its edges running from left to right (a layered, or Sugiyama, layout).
 *
 * Nodes take the even columns. An edge takes a slot of its own in each column that it crosses, the first of them for
 * its label, so that no edge or label lies over a node.
 */

export interface Box {
  x: number;
  /** Of its middle. */
  y: number;
  width: number;
}

export interface Edge {
  from: number;
  to: number;
  labelWidth: number;
}

export interface Layout {
  width: number;
  height: number;
  /** In the order of the nodes. */
  nodes: Box[];
  /** For each edge, its label and the boxes that it runs through, from its start to its end. */
  edges: { label: Box; route: Box[] }[];
}

interface Slot extends Box {
  column: number;
  height: number;
  neighbours: Slot[];
}

/** The room that each kind of slot takes in its column. */
const HEIGHTS = { node: 42, label: 42, line: 14 };
const COLUMN_GAP = 30;
const SWEEPS = 8;
const ATTEMPTS = 8;

/** For each node, the length of the longest path from it. An edge that would close a cycle is passed over. */
function depthsOf(count: number, edges: Edge[]): number[] {
  const depths = new Map<number, number>();
  function depthOf(node: number): number {
    if (!depths.has(node)) {
      depths.set(node, -1);
      depths.set(node, Math.max(0, ...edges.filter(({ from }) => from === node).map(({ to }) => depthOf(to) + 1)));
    }
    return depths.get(node) ?? 0;
  }
  return Array.from({ length: count }, (_, node) => depthOf(node));
}

/** The slots that are joined to `first`, the nearest first. */
function walkFrom(first: Slot | undefined): Slot[] {
  const reached = new Set(first && [first]);
  for (const slot of reached) for (const neighbour of slot.neighbours) reached.add(neighbour);
  return [...reached];
}

/** The groups of slots that are joined to each other, the largest first. */
function componentsOf(slots: Slot[]): Slot[][] {
  const unseen = new Set(slots);
  const components = [];
  for (const first of unseen) {
    const component = walkFrom(first);
    for (const slot of component) unseen.delete(slot);
    components.push(component);
  }
  return components.sort((a, b) => b.length - a.length);
}

const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Moves the slots of a column apart, each as little as possible, by pooling those that overlap. */
function separate(column: Slot[]): void {
  const pools: { slots: Slot[]; top: number; height: number }[] = [];
  for (const slot of column.sort((a, b) => a.y - b.y)) {
    let pool = { slots: [slot], top: slot.y - slot.height / 2, height: slot.height };
    for (let above = pools.at(-1); above && above.top + above.height > pool.top; above = pools.at(-1)) {
      pools.pop();
      const slots = [...above.slots, ...pool.slots];
      const top = (above.top * above.slots.length + (pool.top - above.height) * pool.slots.length) / slots.length;
      pool = { slots, top, height: above.height + pool.height };
    }
    pools.push(pool);
  }
  for (let { slots, top } of pools) {
    for (const slot of slots) {
      slot.y = top + slot.height / 2;
      top += slot.height;
    }
  }
}

/** Sets each slot level with its neighbours, as far as there is room. The order of `slots` settles ties. */
function level(slots: Slot[]): void {
  const columns: Slot[][] = [];
  for (const slot of slots) {
    slot.y = 0;
    columns[slot.column] = [...(columns[slot.column] ?? []), slot];
  }
  const filled = columns.filter(Boolean);
  filled.forEach(separate);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const side = sweep % 2 === 0 ? 1 : -1;
    for (const column of side > 0 ? filled.toReversed() : filled) {
      for (const slot of column) {
        const placed = slot.neighbours.filter((other) => other.column === slot.column + side);
        if (placed.length > 0) slot.y = mean(placed.map(({ y }) => y));
      }
      separate(column);
    }
  }
}

function crossingsIn(slots: Slot[]): number {
  const spans = slots.flatMap((left) =>
    left.neighbours.filter(({ column }) => column > left.column).map((right) => ({ left, right })),
  );
  const cross = (a: (typeof spans)[number], b: typeof a) =>
    a.left.column === b.left.column && a.left.y < b.left.y && a.right.y > b.right.y;
  return spans.reduce((sum, a) => sum + spans.filter((b) => cross(a, b)).length, 0);
}

/** Places a component from `top` down, in whichever of a few orders has the fewest crossings. Gives its bottom. */
function arrange(component: Slot[], top: number): number {
  const tried = Array.from({ length: ATTEMPTS }, (_, attempt) => {
    const order = walkFrom(component[Math.floor((attempt * component.length) / ATTEMPTS)]);
    level(order);
    return { order, crossings: crossingsIn(order) };
  });
  level(tried.reduce((best, other) => (other.crossings < best.crossings ? other : best)).order);
  const shift = top - Math.min(...component.map(({ y, height }) => y - height / 2));
  for (const slot of component) slot.y += shift;
  return Math.max(...component.map(({ y, height }) => y + height / 2));
}

/** Lays out nodes of these widths. */
export function layOut(widths: number[], edges: Edge[]): Layout {
  const slots: Slot[] = [];
  function slot(column: number, width: number, height: number): Slot {
    const made = { column, x: 0, y: 0, width, height, neighbours: [] };
    slots.push(made);
    return made;
  }
  const depths = depthsOf(widths.length, edges);
  const deepest = Math.max(0, ...depths);
  const nodes = widths.map((width, node) => slot(2 * (deepest - (depths[node] ?? 0)), width, HEIGHTS.node));

  const routes = edges.flatMap(({ from, to, labelWidth }) => {
    const [start, end] = [nodes[from], nodes[to]];
    if (!start || !end) return [];
    const direction = end.column < start.column ? -1 : 1;
    const label = slot(start.column + direction, labelWidth, HEIGHTS.label);
    const route = [start, label];
    for (let column = label.column + direction; direction * (end.column - column) > 0; column += direction) {
      route.push(slot(column, 0, HEIGHTS.line));
    }
    route.push(end);
    route.reduce((last, next) => {
      last.neighbours.push(next);
      next.neighbours.push(last);
      return next;
    });
    return { label, route };
  });

  const height = componentsOf(slots).reduce((top, component) => arrange(component, top), 0);
  let left = 0;
  for (let column = 0; column <= 2 * deepest + 1; column++) {
    const own = slots.filter((other) => other.column === column);
    if (own.length === 0) continue;
    const width = Math.max(...own.map((other) => other.width));
    for (const other of own) Object.assign(other, { x: left, width });
    left += width + COLUMN_GAP;
  }
  return { width: Math.max(0, left - COLUMN_GAP), height, nodes, edges: routes };
}
