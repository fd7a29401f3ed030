import { Op } from './codes';
import type { Instruction } from './module';

/** A function's blocks by their labels. Each has its instructions from the label to the branch or the return. */
export type Blocks = Map<number, Instruction[]>;

/** Stands for the end of the function. No id is 0. */
const EXIT = 0;

export function blocksOf(body: Instruction[]): Blocks {
  const blocks: Blocks = new Map();
  let block: Instruction[] = [];
  for (const instruction of body) {
    if (instruction.op === Op.Label) blocks.set(instruction.words[0], (block = []));
    // glslang may write a line's mark after a branch.
    const last = block.at(-1)?.op ?? 0;
    if (last < Op.Branch || last > Op.Unreachable) block.push(instruction);
  }
  return blocks;
}

/** The positions of the labels among an instruction's words. */
export function labelPositions({ op, words }: Instruction): number[] {
  const odd = (from: number) => [...words.keys()].filter((at) => at >= from && at % 2 === 1);
  if (op === Op.Label || op === Op.Branch || op === Op.SelectionMerge) return [0];
  if (op === Op.LoopMerge) return [0, 1];
  if (op === Op.BranchConditional) return [1, 2];
  if (op === Op.Switch) return odd(1);
  return op === Op.Phi ? odd(3) : [];
}

export function successorsOf(block: Instruction[]): number[] {
  const last = block.at(-1)!;
  return labelPositions(last).map((at) => last.words[at]);
}

/** All that `next` leads to from `starts`, and they themselves. */
export function reachable<T>(starts: T[], next: (item: T) => T[]): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** For each block, the first one that every way from it passes. Cooper, Harvey and Kennedy's algorithm, run backwards. */
function postDominators(successors: Map<number, number[]>): Map<number, number> {
  const predecessors = new Map<number, number[]>([EXIT, ...successors.keys()].map((label) => [label, []]));
  for (const [label, targets] of successors)
    for (const target of targets) predecessors.get(target)!.push(label);
  const finished: number[] = [];
  const seen = new Set([EXIT]);
  for (const path = [EXIT]; path.length > 0;) {
    const next = predecessors.get(path.at(-1)!)!.find((label) => !seen.has(label));
    if (next) seen.add(path[path.push(next) - 1]);
    else finished.push(path.pop()!);
  }
  const rank = new Map(finished.map((label, index) => [label, index]));
  const parents = new Map([[EXIT, EXIT]]);
  const common = (a: number, b: number) => {
    while (a !== b) {
      if (rank.get(a)! < rank.get(b)!) a = parents.get(a)!;
      else b = parents.get(b)!;
    }
    return a;
  };
  for (let isChanged = true; isChanged;) {
    isChanged = false;
    for (const label of finished.toReversed().slice(1)) {
      const parent = successors
        .get(label)!
        .filter((target) => parents.has(target))
        .reduce(common);
      isChanged ||= parents.get(label) !== parent;
      parents.set(label, parent);
    }
  }
  return parents;
}

/** For each block that ends in a choice, the blocks that run or not because of it. */
export function controlledBlocks(blocks: Blocks): Map<number, Set<number>> {
  const successors = new Map(
    [...blocks].map(([label, block]) => [
      label,
      successorsOf(block).length > 0 ? successorsOf(block) : [EXIT],
    ]),
  );
  const meetings = postDominators(successors);
  const choices = [...successors].filter(([, targets]) => targets.length > 1);
  return new Map(
    choices.map(([label]) => {
      const next = (from: number) =>
        successors.get(from)!.filter((to) => to !== EXIT && to !== meetings.get(label));
      return [label, reachable(next(label), next)];
    }),
  );
}

/** On each way to `load`, which is in the block `label`: the last store to its variable, and that store's block. */
export function storesBefore(
  blocks: Blocks,
  label: number,
  load: Instruction,
): { store: Instruction; label: number }[] {
  const lastIn = (code: Instruction[]) =>
    code.findLast(({ op, words }) => op === Op.Store && words[0] === load.words[2]);
  const block = blocks.get(label)!;
  const near = lastIn(block.slice(0, block.indexOf(load)));
  if (near) return [{ store: near, label }];
  const predecessors = new Map([...blocks.keys()].map((each): [number, number[]] => [each, []]));
  for (const [from, code] of blocks) for (const to of successorsOf(code)) predecessors.get(to)!.push(from);
  const earlier = reachable(predecessors.get(label)!, (each) =>
    lastIn(blocks.get(each)!) ? [] : predecessors.get(each)!,
  );
  return [...earlier].flatMap((each) => {
    const store = lastIn(blocks.get(each)!);
    return store ? { store, label: each } : [];
  });
}
