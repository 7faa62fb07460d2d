// The Obsidian plugin: widgets under the Redis blocks in reading view, and a command that checks the open note.
import { MarkdownView, Plugin } from "obsidian";
import * as app from "../js/app.js";
import "../js/element.js";
import { useBundledApp } from "../js/startup.js";
import { FindingsModal } from "./findings.js";
import { OpenNote } from "./open-note.js";
import { say } from "./say.js";

useBundledApp(app);

export default class ZScopePlugin extends Plugin {
  /** The last text of each note that has been shown, by its path. @type {Map<string, OpenNote>} */
  #notes = new Map();

  onload() {
    this.registerMarkdownPostProcessor((section, context) => this.#addWidgets(section, context));
    this.addCommand({
      id: "check",
      name: say("obsidian.check"),
      checkCallback: (isOnlyAsked) => {
        const view = this.app.workspace.getActiveViewOfType(MarkdownView);
        if (view && !isOnlyAsked) new FindingsModal(this.app, view).open();
        return view !== null;
      },
    });
  }

  onunload() {
    this.#notes.forEach((note) => note.removeWidgets());
  }

  /** @param {HTMLElement} section @param {import("obsidian").MarkdownPostProcessorContext} context */
  #addWidgets(section, context) {
    const place = context.getSectionInfo(section);
    const note = this.#notes.get(context.sourcePath) ?? new OpenNote();
    this.#notes.set(context.sourcePath, note);
    if (place) note.follow(place.text);
    const codes = [...section.querySelectorAll("pre > code")].filter((code) => !code.closest(".frontmatter"));
    for (const code of codes) note.addWidget(code, place);
  }
}
