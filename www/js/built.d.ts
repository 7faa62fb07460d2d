// Modules that scripts/bundle.js makes.

/** The addresses of the files that are fetched on demand. Their names hold a hash of their contents. */
declare module "built:files" {
  export const files: Record<
    "app" | "wasm" | "markdown" | "coastline" | "englishLessons" | "chineseLessons" | "offlinePage",
    string
  >;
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
