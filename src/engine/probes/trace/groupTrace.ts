import { elementCount } from '../../../core/field';
import { globalId, type Grid } from '../dispatches';
import { Contexts, Lane, type Step } from './lane';
import { GROUP_SIZE_AT, GROUPS_AT, LENGTHS_AT, type Room } from './records';
import type { Traced } from './rewrite';
import { wordCount, type Value } from './values';

/** The records of one workgroup. Each lane is read when it is first asked for. */
export class GroupTrace implements Grid {
  readonly groups: number[];
  readonly groupSize: number[];
  /** 0 if the dispatch has no such invocation as the one that was asked for. */
  readonly laneCount: number;
  private readonly lanes = new Map<number, Lane>();
  private readonly contexts = new Contexts();
  private readonly header: number;

  constructor(
    private readonly words: Uint32Array,
    readonly traced: Traced,
    private readonly room: Room,
    /** The global id of the invocation that has the large slice. */
    readonly chosen: number[],
  ) {
    this.groups = [...words.subarray(GROUPS_AT, GROUPS_AT + 3)];
    this.groupSize = [...words.subarray(GROUP_SIZE_AT, GROUP_SIZE_AT + 3)];
    this.laneCount = elementCount(this.groupSize);
    this.header = LENGTHS_AT + traced.memory.length;
  }

  /** The group's `workgroup_id`. */
  get group(): number[] {
    return this.chosen.map((place, axis) => Math.floor(place / this.groupSize[axis]));
  }

  idOf(lane: number): number[] {
    return globalId(this.groupSize, this.group, lane);
  }

  /** The lane with this global id, if it is in this group. */
  laneOf(id: number[]): number | undefined {
    const { group, groupSize } = this;
    const [x, y, z] = id.map((place, axis) => place - group[axis] * groupSize[axis]);
    const isInside = [x, y, z].every((local, axis) => local >= 0 && local < groupSize[axis]);
    return isInside ? x + groupSize[0] * (y + groupSize[1] * z) : undefined;
  }

  lane(index: number): Lane {
    if (!this.lanes.has(index))
      this.lanes.set(index, new Lane(this.sliceOf(index), this.traced.sites, this.contexts));
    return this.lanes.get(index)!;
  }

  /** Whether more room may record more, judged without reading the lanes: a slice is over half full. */
  mayBeCut(): boolean {
    const slices = Array.from({ length: this.laneCount }, (_, lane) => this.sliceOf(lane));
    return slices.some((slice) => slice.subarray(slice.length / 2).some(Boolean));
  }

  /** For each lane, the index of its step at the same point of the program as `step`, or -1 if it did not come there. */
  matching({ site, context }: Step): number[] {
    return Array.from({ length: this.laneCount }, (_, lane) =>
      this.lane(lane).steps.findIndex((other) => other.site === site && other.context === context),
    );
  }

  /** Workgroup memory just after the group's barrier number `count`, from 1. Late ones may have found no room. */
  memoryAfter(count: number): { name: string; value: Value }[] | undefined {
    const variables = this.traced.memory.map(({ name, type }, index) => ({
      name,
      type: type.kind === 'array' ? { ...type, count: this.words[LENGTHS_AT + index] } : type,
    }));
    const length = variables.reduce((sum, { type }) => sum + wordCount(type), 0);
    if (count * length >= this.room.copies) return undefined;
    // Before any barrier it is as WebGPU hands it over: zeros.
    const start = this.header + this.room.chosen + this.room.lanes + (count - 1) * length;
    const words = count === 0 ? new Uint32Array(length) : this.words.subarray(start, start + length);
    let at = 0;
    return variables.map(({ name, type }) => ({
      name,
      value: { type, words: words.subarray(at, (at += wordCount(type))) },
    }));
  }

  private sliceOf(lane: number): Uint32Array {
    const { header, room, words } = this;
    if (lane === this.laneOf(this.chosen)) return words.subarray(header, header + room.chosen);
    const length = Math.floor(room.lanes / this.laneCount);
    const start = header + room.chosen + lane * length;
    return words.subarray(start, start + length);
  }
}
