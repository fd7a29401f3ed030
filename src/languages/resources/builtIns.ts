/** The inputs of a compute shader, by their numbers in SPIR-V. The WGSL keeps GLSL's names for them. */
export const BUILT_INS: Record<number, { name: string; wgsl: string; type: string } | undefined> = {
  24: { name: 'gl_NumWorkGroups', wgsl: 'num_workgroups', type: 'vec3u' },
  26: { name: 'gl_WorkGroupID', wgsl: 'workgroup_id', type: 'vec3u' },
  27: { name: 'gl_LocalInvocationID', wgsl: 'local_invocation_id', type: 'vec3u' },
  28: { name: 'gl_GlobalInvocationID', wgsl: 'global_invocation_id', type: 'vec3u' },
  29: { name: 'gl_LocalInvocationIndex', wgsl: 'local_invocation_index', type: 'u32' },
  36: { name: 'gl_SubgroupSize', wgsl: 'subgroup_size', type: 'u32' },
  38: { name: 'gl_NumSubgroups', wgsl: 'num_subgroups', type: 'u32' },
  40: { name: 'gl_SubgroupID', wgsl: 'subgroup_id', type: 'u32' },
  41: { name: 'gl_SubgroupInvocationID', wgsl: 'subgroup_invocation_id', type: 'u32' },
};
