/** What the user has set for the picture. Values and patterns go into drafts and links; images stay in this tab. */

import { computed, signal } from "@preact/signals";
import { fieldsOf } from "../share/session";
import { changeSession, inputId, pictureSettings } from "../state/session";

export const sizes = [128, 256, 512];

export interface Settings {
  size: number;
  /** By the name of a cbuffer's member. */
  values: Record<string, number[]>;
  /** By the name of a texture. */
  patterns: Record<string, string>;
}

export interface Image {
  fileName: string;
  width: number;
  height: number;
  rgba: Uint8Array;
}

function entriesOf<T>(json: unknown, isValid: (value: unknown) => boolean): Record<string, T> {
  return Object.fromEntries(Object.entries(fieldsOf(json)).filter(([, value]) => isValid(value))) as Record<
    string,
    T
  >;
}

export const settings = computed((): Settings => {
  const { size, values, patterns } = fieldsOf(pictureSettings.value);
  return {
    size: sizes.find((known) => known === size) ?? 256,
    values: entriesOf(values, (value) => Array.isArray(value) && value.every(Number.isFinite)),
    patterns: entriesOf(patterns, (value) => typeof value === "string"),
  };
});

export function changeSettings(changes: Partial<Settings>): void {
  changeSession({ picture: { ...settings.peek(), ...changes } });
}

const noImages: Record<string, Image> = {};
const imagesByInput = signal<Record<string, Record<string, Image>>>({});
export const images = computed(() => imagesByInput.value[inputId.value ?? ""] ?? noImages);

function setImages(next: Record<string, Image>): void {
  imagesByInput.value = { ...imagesByInput.peek(), [inputId.peek() ?? ""]: next };
}

export function choosePattern(texture: string, pattern: string): void {
  setImages(Object.fromEntries(Object.entries(images.peek()).filter(([name]) => name !== texture)));
  changeSettings({ patterns: { ...settings.peek().patterns, [texture]: pattern } });
}

/** A larger image is scaled down to this many texels on its longer side. */
const longestSide = 1024;

export async function chooseImage(texture: string, file: File): Promise<void> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not an image that this browser can read.`);
  });
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(bitmap, 0, 0, width, height);
  const rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  setImages({ ...images.peek(), [texture]: { fileName: file.name, width, height, rgba } });
}
