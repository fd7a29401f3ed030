import { Op } from './codes';
import { blocksOf, labelPositions, reachable, successorsOf, type Blocks } from './controlFlow';
import type { Instruction, SpirvModule } from './module';

/** The blocks of the case that starts at `start`, without the `others` that it can leave for. */
function caseAt(blocks: Blocks, start: number, others: Set<number>): Set<number> {
  const mentioned = (label: number) =>
    blocks
      .get(label)!
      .filter(({ op }) => op !== Op.Phi)
      .flatMap((instruction) => labelPositions(instruction).map((at) => instruction.words[at]));
  return reachable([start], (label) => mentioned(label).filter((other) => !others.has(other)));
}

/** Where a `continue` in the switch at `header` may go. glslang writes a loop's header before all that is in the loop. */
function continueTargets(blocks: Blocks, header: number): number[] {
  const before = [...blocks.values()].slice(0, [...blocks.keys()].indexOf(header));
  return before.flat().flatMap(({ op, words }) => (op === Op.LoopMerge ? words[1] : []));
}

/** The body with one case given a copy of the one that it runs on into, or nothing if there is no such case. */
function withOneCopy(module: SpirvModule, body: Instruction[]): Instruction[] | undefined {
  const blocks = blocksOf(body);
  for (const [header, block] of [...blocks].toReversed()) {
    if (block.at(-1)!.op !== Op.Switch) continue;
    const [merge] = block.at(-2)!.words;
    const starts = new Set(successorsOf(block).filter((label) => label !== merge));
    const exits = new Set([merge, ...starts, ...continueTargets(blocks, header)]);
    for (const start of starts) {
      const last = [...caseAt(blocks, start, exits)]
        .map((label) => blocks.get(label)!.at(-1)!)
        .find(({ op, words }) => op === Op.Branch && starts.has(words[0]));
      if (!last) continue;
      const copied = caseAt(blocks, last.words[0], exits);
      const labels = new Map([...copied].map((label) => [label, module.newId()]));
      const relabelled = (instruction: Instruction): Instruction => {
        const words = [...instruction.words];
        for (const at of labelPositions(instruction)) words[at] = labels.get(words[at]) ?? words[at];
        return { op: instruction.op, words };
      };
      // The copy shares the ids of its values, which naga allows.
      const copy = [...blocks].flatMap(([label, own]) => (copied.has(label) ? own : []));
      return body.toSpliced(body.indexOf(last), 1, ...[last, ...copy].map(relabelled));
    }
  }
  return undefined;
}

/** In WGSL a case of a switch cannot run on into the next, so it gets a copy of the next one's code. */
export function copyFallThroughs(module: SpirvModule): void {
  for (const [id, body] of module.functions) {
    if (!body.some(({ op }) => op === Op.Switch)) continue;
    for (let next = withOneCopy(module, body); next; next = withOneCopy(module, next))
      module.functions.set(id, next);
  }
}
