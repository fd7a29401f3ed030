import { Op } from './codes';
import { Unsupported, vectorType, type Instruction, type SpirvModule } from './module';
import { value, type Replacement } from './stubs';

// The subgroup operations that naga lacks, or lacks for some types.

/** Subgroup operations must stay where they are, so they are statements. */
const fixed = (operands: number[], write: (args: string[]) => string): Replacement => ({
  template: { statements: (args, result) => `let ${result} = ${write(args)};` },
  operands,
});

/** WGSL's built-ins for these, as resources/builtIns.ts names them. */
const LANE = 'gl_SubgroupInvocationID';
const SCAN = { reduce: 0, inclusive: 1, clustered: 3 };

/** The bits of a ballot that belong to lanes below `count`. */
function lanesBelow(count: string): string {
  const bits = `vec4u(clamp(vec4i(i32(${count})) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)))`;
  return `select((vec4u(1u) << ${bits}) - 1u, vec4u(0xffffffffu), ${bits} == vec4u(32u))`;
}

const ballotBit = (ballot: string, lane: string) =>
  `(extractBits(${ballot}[${lane} / 32u], ${lane} % 32u, 1u) != 0u)`;

/** The lane that `search` finds in the first of a ballot's `words` that is not 0. */
function laneIn(ballot: string, search: string, [word, ...rest]: number[]): string {
  const lane = `(${32 * word}u + ${search}(${ballot}[${word}]))`;
  return rest.length === 0
    ? lane
    : `select(${laneIn(ballot, search, rest)}, ${lane}, ${ballot}[${word}] != 0u)`;
}

/** These take a value, and perhaps a lane. */
const EXCHANGES: Record<number, string | undefined> = {
  [Op.SubgroupAll]: 'subgroupAll',
  [Op.SubgroupAny]: 'subgroupAny',
  [Op.SubgroupBallot]: 'subgroupBallot',
  [Op.SubgroupFirstInvocation]: 'subgroupBroadcastFirst',
  [Op.SubgroupReadInvocation]: 'subgroupShuffle',
  [Op.GroupBallot]: 'subgroupBallot',
  [Op.GroupBroadcast]: 'subgroupShuffle',
  [Op.GroupBroadcastFirst]: 'subgroupBroadcastFirst',
  [Op.GroupShuffle]: 'subgroupShuffle',
};

const LOGICAL: Record<number, string | undefined> = {
  [Op.GroupLogicalAnd]: 'subgroupAnd',
  [Op.GroupLogicalOr]: 'subgroupOr',
  [Op.GroupLogicalXor]: 'subgroupXor',
};

/** OpenGL's older operations, which name no scope. */
const isOlder = (op: number) => op >= Op.SubgroupBallot && op <= Op.SubgroupReadInvocation;

export const isSubgroupOperation = (op: number): boolean =>
  isOlder(op) || (op >= Op.GroupElect && op <= Op.GroupQuadSwap);

export function subgroupReplacement(
  module: SpirvModule,
  { op, words }: Instruction,
): Replacement | undefined {
  const [resultType, , , second, third] = words;
  const isReduction = op >= Op.GroupIAdd && op <= Op.GroupLogicalXor;
  if (isReduction && second === SCAN.clustered)
    throw new Unsupported('WebGPU has no clustered subgroup operations');
  if (isReduction && second !== SCAN.reduce && op > Op.GroupFMul)
    throw new Unsupported("WebGPU's subgroups have running sums and products, and no other scans");
  const operands = words.slice(isOlder(op) ? 2 : isReduction ? 4 : 3);
  const [operand] = operands;
  const asNumbers = (x: string) => {
    const { scalar, size } = module.vectorOf(module.typeOf(operand));
    return scalar === 'bool' ? `${vectorType('u32', size)}(${x})` : x;
  };
  const name = EXCHANGES[op] ?? LOGICAL[op];
  if (name && /All|Any|Ballot/.test(name)) return fixed(operands, ([x]) => `${name}(${x})`);
  if (name)
    return fixed(operands, ([x, ...lane]) => {
      const call = `${name}(${[asNumbers(x), ...lane].join(', ')})`;
      return asNumbers(x) === x ? call : `${module.wgslType(resultType)}(${call})`;
    });
  switch (op) {
    case Op.GroupElect:
      return fixed([], () => 'subgroupElect()');
    case Op.GroupAllEqual:
    case Op.SubgroupAllEqual:
      return fixed(
        [operand],
        ([x]) => `subgroupAll(all(${asNumbers(x)} == subgroupBroadcastFirst(${asNumbers(x)})))`,
      );
    case Op.GroupInverseBallot:
      return value([second], ([ballot]) => ballotBit(ballot, LANE));
    case Op.GroupBallotBitExtract:
      return value([second, third], ([ballot, lane]) => ballotBit(ballot, lane));
    case Op.GroupBallotBitCount: {
      const count =
        second === SCAN.reduce ? 'gl_SubgroupSize' : second === SCAN.inclusive ? `${LANE} + 1u` : LANE;
      return value([third], ([ballot]) => `dot(countOneBits(${ballot} & ${lanesBelow(count)}), vec4u(1u))`);
    }
    case Op.GroupBallotFindLSB:
      return value([second], ([ballot]) => laneIn(ballot, 'firstTrailingBit', [0, 1, 2, 3]));
    case Op.GroupBallotFindMSB:
      return value([second], ([ballot]) =>
        laneIn(`(${ballot} & ${lanesBelow('gl_SubgroupSize')})`, 'firstLeadingBit', [3, 2, 1, 0]),
      );
    default:
      return undefined;
  }
}
