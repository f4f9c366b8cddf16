/** Opens `bytes` in the container pane if they are a container in any form, and says whether they were. */
export const openIfContainer: (name: string, bytes: Uint8Array) => Promise<boolean> = () =>
  Promise.resolve(false);
