// The oldest browsers that zscope runs in. www/js/startup.js tells older ones so.

export const FLOOR = { chrome: "109", safari: "16.4", firefox: "115" };

/** The loaders must still parse in older browsers, to say that these are too old. */
export const LOADER_FLOOR = { chrome: "64", safari: "12", firefox: "67" };
