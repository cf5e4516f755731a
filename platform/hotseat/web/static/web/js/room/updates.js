/** @import { Json, Snapshot } from "../types.js" */

/** The server sends only the parts of a snapshot that have changed, and this holds the rest. */
export class Updates {
  constructor() {
    /** @type {Json} */
    this.parts = {};
    this.resultTag = "";
  }

  /** @param {Json} update @returns {Snapshot} */
  apply(update) {
    this.resultTag = update.result_tag || this.resultTag;
    const { public_view, private_view, ...others } = Object.assign(this.parts, update.parts);
    return Object.assign({ view: { ...public_view, ...private_view } }, ...Object.values(others));
  }
}
