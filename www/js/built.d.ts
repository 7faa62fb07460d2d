// Modules that scripts/bundle.js makes.

/** The addresses of the files that are fetched on demand. Their names hold a hash of their contents. */
declare module "built:files" {
  export const files: Record<
    | "app"
    | "wasm"
    | "markdown"
    | "coastline"
    | "englishWords"
    | "chineseWords"
    | "englishLessons"
    | "chineseLessons"
    | "englishPreviews"
    | "chinesePreviews"
    | "offlinePage",
    string
  > & {
    /** Of one of the labs' files, by its name without the ending. */
    lab(name: string): string;
  };
  /** Whether the files still lie in dist/, rather than where a site's bundler has put them. */
  export const isBesidePlayground: boolean;
}

declare module "built:css" {
  const css: string;
  export default css;
}

/** One file of www/translations, in each language. */
declare module "built:words/*" {
  const words: Record<"en" | "zh", Record<string, string>>;
  export default words;
}

/** How the names of the engine's commands start, in lower case and joined by `|`. */
declare module "built:commands" {
  const commands: string;
  export default commands;
}

declare module "built:vault-css" {
  const css: string;
  export default css;
}

/** gifenc has no declarations of its own. */
declare module "gifenc" {
  type Palette = number[][];
  export function quantize(pixels: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(pixels: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
