// The search tree: a level for each row, and as many of the latest branches as fit.

import { byId, svg } from "../dom.ts";
import type { Frame } from "../library/calls.ts";
import type { Square } from "../position.ts";

interface Node {
  label: string;
  children: Node[];
  outcome: "onward" | "deadEnd" | "solution";
}

interface Spot {
  x: number;
  y: number;
  hasSolution: boolean;
}

const MARGIN = { left: 46, right: 10, top: 14, bottom: 16 };

/** The nodes from the root to the latest queen. All others hang from those. */
function grow({ before, recent }: Frame): [Node, ...Node[]] {
  const path: [Node, ...Node[]] = [{ label: "", children: [], outcome: "onward" }];
  const tip = () => path.at(-1) ?? path[0];
  const place = ([, column]: Square) => {
    const node: Node = { label: `${column}`, children: [], outcome: "onward" };
    tip().children.push(node);
    path.push(node);
  };
  before.forEach(place);
  for (const step of recent) {
    if (step.kind === "place") {
      place(step.square);
    } else if (step.kind === "deadEnd" || step.kind === "solution") {
      tip().outcome = step.kind;
    } else {
      const left = path.pop();
      // Its fate was settled before the steps that are known.
      if (left?.outcome === "onward" && left.children.length === 0) {
        tip().children.pop();
      }
    }
  }
  return path;
}

/** Cuts all but the last `most` leaves off, and returns how many are left. */
function prune(node: Node, most: number): number {
  let leaves = 0;
  let first = node.children.length;
  for (const child of node.children.toReversed()) {
    if (leaves < most) {
      leaves += prune(child, most - leaves);
      first--;
    }
  }
  node.children.splice(0, first);
  return Math.max(1, leaves);
}

export class Tree {
  readonly #root: SVGSVGElement;
  #redraw = () => {};

  constructor(id: string) {
    this.#root = byId(id, SVGSVGElement);
    new ResizeObserver(() => this.#redraw()).observe(this.#root);
  }

  clear(): void {
    this.#redraw = () => {};
    this.#root.replaceChildren();
  }

  /** `rows` are those that the search fills, in order. */
  draw(frame: Frame, rows: readonly number[]): void {
    this.#redraw = () => this.draw(frame, rows);
    const { width, height } = this.#root.getBoundingClientRect();
    const levelStep = Math.min(64, (height - MARGIN.top - MARGIN.bottom) / Math.max(1, rows.length));
    const radius = Math.max(2, Math.min(11, 0.33 * levelStep));
    const room = width - MARGIN.left - MARGIN.right;
    const path = grow(frame);
    const leaves = prune(path[0], Math.floor(room / Math.max(10, 2 * radius + 3)));
    const leafStep = Math.min(56, room / leaves);
    const level = (depth: number) => MARGIN.top + depth * levelStep;

    const edges: SVGElement[] = [];
    const marks: SVGElement[] = [];
    let nextLeaf = MARGIN.left + (room - leafStep * (leaves - 1)) / 2;
    const visit = (node: Node, depth: number): Spot => {
      const below = node.children.map((child) => visit(child, depth + 1));
      const [x, y] = [((below[0]?.x ?? nextLeaf) + (below.at(-1)?.x ?? nextLeaf)) / 2, level(depth)];
      nextLeaf += below.length === 0 ? leafStep : 0;
      below.forEach((end, index) => {
        const bend = y + levelStep / 2;
        const kind = node.children[index] === path[depth + 1] ? "current" : end.hasSolution ? "solution" : "";
        edges.push(
          svg("path", {
            class: `edge ${kind}`,
            d: `M${x} ${y}C${x} ${bend} ${end.x} ${bend} ${end.x} ${end.y}`,
          }),
        );
      });
      marks.push(mark(node, node === path[depth], x, y, depth === 0 ? Math.min(5, radius) : radius));
      return { x, y, hasSolution: node.outcome === "solution" || below.some((end) => end.hasSolution) };
    };
    visit(path[0], 0);

    const every = Math.ceil(14 / levelStep);
    const labels = rows.flatMap((row, index) =>
      index % every === 0 ? svg("text", { class: "level", x: 0, y: level(index + 1) }, `row ${row}`) : [],
    );
    this.#root.replaceChildren(...labels, ...edges, ...marks);
  }
}

/** Outcomes differ in shape as well as in colour. */
function mark(node: Node, isCurrent: boolean, x: number, y: number, radius: number): SVGElement {
  const [half, tip] = [0.86 * radius, 1.25 * radius];
  const shape = {
    onward: () => svg("circle", { r: radius }),
    deadEnd: () => svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 2 }),
    solution: () => svg("path", { d: `M0 ${-tip}L${tip} 0L0 ${tip}L${-tip} 0z` }),
  }[node.outcome]();
  const label = radius >= 6 ? [svg("text", { "font-size": 1.15 * radius }, node.label)] : [];
  const classes = `node ${node.outcome} ${isCurrent ? "current" : ""}`;
  return svg("g", { class: classes, transform: `translate(${x} ${y})` }, shape, ...label);
}
