import { useEffect } from 'react';

/** One of a lab's tools that takes pictures, in a lab whose inputs are not pictures. */
export interface PictureTool {
  /** What happens to the picture, such as "Patch the dump with it". */
  label: string;
  open(picture: File): void;
}

let offered: PictureTool | undefined;

/** While the component is shown, a picture that the user drops or opens goes to `tool`. */
export function usePictureTool(tool: PictureTool | undefined): void {
  useEffect(() => {
    offered = tool;
    return () => {
      offered = undefined;
    };
  });
}

export function pictureTool(): PictureTool | undefined {
  return offered;
}
