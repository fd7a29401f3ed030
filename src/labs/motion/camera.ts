/** How the camera moved since the last frame. View space has x right, y up and z forward; angles are degrees. */
export interface Camera {
  cameraYaw: number;
  cameraPitch: number;
  cameraRight: number;
  cameraUp: number;
  cameraForward: number;
  cameraFov: number;
  cameraNear: number;
}

type Vector = [number, number, number];

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** Half the frame's width and height at distance 1. */
export function halfFrame({ cameraFov }: Pick<Camera, 'cameraFov'>, aspect: number): [number, number] {
  const halfHeight = Math.tan(radians(cameraFov) / 2);
  return [halfHeight * aspect, halfHeight];
}

/** Carries the homogeneous point (position, w) from this frame's view space into last frame's. */
export function toPreviousView(camera: Camera, [x, y, z]: Vector, w: number): Vector {
  const [yaw, pitch] = [radians(camera.cameraYaw), radians(camera.cameraPitch)];
  const pitchedY = y * Math.cos(pitch) + z * Math.sin(pitch);
  const pitchedZ = z * Math.cos(pitch) - y * Math.sin(pitch);
  return [
    x * Math.cos(yaw) + pitchedZ * Math.sin(yaw) + camera.cameraRight * w,
    pitchedY + camera.cameraUp * w,
    pitchedZ * Math.cos(yaw) - x * Math.sin(yaw) + camera.cameraForward * w,
  ];
}

/**
 * The column-major matrix from (render pixel x, y, device depth, 1) to last frame's homogeneous UV,
 * for device depth 1 − near / distance, or near / distance when reversed.
 */
export function reprojectionMatrix(
  params: Camera & { renderWidth: number; renderHeight: number; reversedZ: boolean },
  aspect: number,
): number[] {
  const { renderWidth, renderHeight, reversedZ, cameraNear } = params;
  // A still camera gets its matrix exactly, free of the rounding below.
  if (
    ![params.cameraYaw, params.cameraPitch, params.cameraRight, params.cameraUp, params.cameraForward].some(
      Boolean,
    )
  ) {
    return [1 / renderWidth, 0, 0, 0, 0, 1 / renderHeight, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  }
  const [halfWidth, halfHeight] = halfFrame(params, aspect);
  const column = (direction: Vector, inverseDistance: number) => {
    const [x, y, z] = toPreviousView(params, direction, inverseDistance);
    return [(z + x / halfWidth) / 2, (z - y / halfHeight) / 2, 0, z];
  };
  return [
    ...column([(2 * halfWidth) / renderWidth, 0, 0], 0),
    ...column([0, (-2 * halfHeight) / renderHeight, 0], 0),
    ...column([0, 0, 0], (reversedZ ? 1 : -1) / cameraNear),
    ...column([-halfWidth, halfHeight, 1], reversedZ ? 0 : 1 / cameraNear),
  ].map((entry) => Math.fround(entry) + 0);
}
