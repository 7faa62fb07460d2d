// What the check of a note has found. A press on a finding goes to its line.
import { Modal } from "obsidian";
import { blocksIn, readBlocks } from "../js/note-source.js";
import { loadApp } from "../js/startup.js";
import { language, say } from "./say.js";

const KINDS = { fault: "obsidian.fault", hint: "obsidian.hint", remark: "obsidian.remark" };

export class FindingsModal extends Modal {
  #view;

  /** @param {import("obsidian").App} app @param {import("obsidian").MarkdownView} view */
  constructor(app, view) {
    super(app);
    this.#view = view;
  }

  async onOpen() {
    const { NoteReader } = await loadApp(language());
    const readings = readBlocks(blocksIn(this.#view.getViewData(), { isAuto: true }), new NoteReader());
    const findings = readings.flatMap((block) => block.findings(language()));
    const blocks = readings.filter(({ reading }) => reading.runs).length;
    const faults = findings.filter(({ kind }) => kind === "fault").length;
    this.titleEl.textContent = say("obsidian.summary", { blocks, faults });
    this.contentEl.replaceChildren(...findings.map((finding) => this.#row(finding)));
  }

  /** @param {import("../../build/zscope.js").Finding} finding */
  #row({ line, kind, message }) {
    const button = document.createElement("button");
    button.textContent = say(KINDS[kind], { line });
    button.className = kind === "fault" ? "mod-warning" : "";
    button.onclick = () => {
      this.close();
      this.#view.setEphemeralState({ line: line - 1 });
    };
    const row = document.createElement("p");
    row.append(button, " ", message);
    return row;
  }
}
