import { useEffect, useMemo } from 'react';
import { Memory } from '../../engine/memory';

/** GPU buffers that last as long as a component. */
export function useMemory(device: GPUDevice): Memory {
  const memory = useMemo(() => new Memory(device), [device]);
  useEffect(() => () => memory.trim(() => false), [memory]);
  return memory;
}
