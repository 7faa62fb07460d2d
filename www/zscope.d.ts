// The UI wasm's glue, which the build puts beside page.js. See `mount` in src/ui/mod.rs.
export default function init(options?: { module_or_path: BufferSource }): Promise<unknown>;
export function mount(host: HTMLElement, route?: string, importLand?: () => Promise<{ default: string }>): void;
