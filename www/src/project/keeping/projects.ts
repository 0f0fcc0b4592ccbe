/** The projects that are saved in this browser. */

import { Store } from "../../saved/store.ts";
import { CHECK_KEY, PROJECT_KEY } from "../keys.ts";
import type { PastProjectCheck, Project } from "../types.ts";

export const savedProjects = new Store({
  key: PROJECT_KEY,
  checkKey: CHECK_KEY,
  member: "project",
  checkMember: "check",
  contentsOf(project: Partial<Project> | undefined) {
    if (typeof project?.name !== "string" || !Array.isArray(project.streams)) return undefined;
    return { name: project.name, json: JSON.stringify(project), streams: project.streams.length };
  },
  isWhole({ streams, links }: Partial<PastProjectCheck>) {
    if (!Array.isArray(streams) || !Array.isArray(links)) return false;
    const counts = [...streams.map((it) => it?.check?.records), ...links.map((it) => it?.unmatched)];
    return counts.every(Number.isSafeInteger);
  },
});

export const { saved, unreadable, hasSaved } = savedProjects;

export type Saved = (typeof saved.value)[number];
