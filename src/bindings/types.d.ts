export interface EngineOptions {
  /** Fixes tower heights and random replies. Random if left out. */
  seed?: number;
  /** The virtual clock's start, in Unix milliseconds. The real time if left out. */
  now?: number;
  /** Act as a cluster of one node: CLUSTER KEYSLOT works, and keys of different slots do not mix. */
  cluster?: boolean;
}

export type Argument = string | number | bigint;

/** Integers past 2^53 are BigInts. Scores are strings, as in RESP2. */
export type Reply = string | number | bigint | null | Reply[];

export interface Ran {
  /** Where the command starts in the text, from 1. */
  line: number;
  /** Empty if the line could not be run; a note says why. */
  argv: string[];
  /** What redis-cli prints, without the last newline. */
  output: string;
  /** What was rewritten or looks wrong. */
  notes: string[];
}

export interface Inspection {
  /** As TYPE gives it. */
  type: string;
  /** As OBJECT ENCODING gives it. */
  encoding: string;
  /** Members, elements or fields; for a string, bytes. */
  length: number;
  /** A copy of the exact bytes, for a listpack or an intset. */
  bytes?: Uint8Array;
}

export interface Trace {
  reply: Reply;
  /** Unstable: the events' shape may change in any release. */
  events: unknown[];
}
