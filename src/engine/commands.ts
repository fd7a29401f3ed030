export interface Dispatch {
  kind: 'dispatch';
  name: string;
  /** The field that each storage variable and storage texture is bound to. */
  fields: Record<string, string>;
  pipeline: GPUComputePipeline;
  bindGroups: { bindGroup: GPUBindGroup; offsets: number[] }[];
  groups: number[] | { buffer: GPUBuffer; byteOffset: number };
}

/** One step of a run, with its GPU objects found. A list of them can be submitted any number of times. */
export type Command = (
  | Dispatch
  /** Between a buffer and a texture. */
  | { kind: 'transfer'; encode: (encoder: GPUCommandEncoder) => void }
  | { kind: 'clear'; buffer: GPUBuffer; offset?: number; bytes: number }
  | { kind: 'copy'; from: GPUBuffer; to: GPUBuffer; toOffset?: number; bytes: number }
) & {
  /** Puts back the data that the program starts from and works on in place. It is no part of the program's time. */
  restores?: boolean;
};

/** Neighbouring dispatches share a compute pass, unless `split` parts them. */
export function groupIntoPasses(
  commands: readonly Command[],
  split?: (a: Dispatch, b: Dispatch) => boolean,
): (Exclude<Command, Dispatch> | Dispatch[])[] {
  const groups: (Exclude<Command, Dispatch> | Dispatch[])[] = [];
  for (const command of commands) {
    const last = groups.at(-1);
    if (command.kind !== 'dispatch') groups.push(command);
    else if (Array.isArray(last) && !split?.(last[0], command)) last.push(command);
    else groups.push([command]);
  }
  return groups;
}

export function encodeGroups(
  encoder: GPUCommandEncoder,
  groups: ReturnType<typeof groupIntoPasses>,
  timestampsFor?: (pass: Dispatch[]) => GPUComputePassTimestampWrites | undefined,
): void {
  for (const group of groups) {
    if (Array.isArray(group)) encodePass(encoder, group, timestampsFor?.(group));
    else if (group.kind === 'transfer') group.encode(encoder);
    else if (group.kind === 'clear') encoder.clearBuffer(group.buffer, group.offset ?? 0, group.bytes);
    else encoder.copyBufferToBuffer(group.from, 0, group.to, group.toOffset ?? 0, group.bytes);
  }
}

export function submit(device: GPUDevice, commands: readonly Command[]): void {
  const encoder = device.createCommandEncoder({ label: 'run' });
  encodeGroups(encoder, groupIntoPasses(commands));
  device.queue.submit([encoder.finish()]);
}

function encodePass(
  encoder: GPUCommandEncoder,
  dispatches: Dispatch[],
  timestampWrites?: GPUComputePassTimestampWrites,
): void {
  const pass = encoder.beginComputePass({
    label: dispatches[0].name,
    ...(timestampWrites && { timestampWrites }),
  });
  for (const { pipeline, bindGroups, groups } of dispatches) {
    pass.setPipeline(pipeline);
    bindGroups.forEach(({ bindGroup, offsets }, index) => pass.setBindGroup(index, bindGroup, offsets));
    if (Array.isArray(groups)) pass.dispatchWorkgroups(groups[0], groups[1] ?? 1, groups[2] ?? 1);
    else pass.dispatchWorkgroupsIndirect(groups.buffer, groups.byteOffset);
  }
  pass.end();
}
